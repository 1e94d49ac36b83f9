"""The wording of the premises in `recommender/evidence/companions.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording, counted

METHOD_TITLE = _("Companions")

WORDING = {
    "companions_went_on": Wording(
        description=_("those at the latest resource at about the same time went on to it"),
        sentence=counted(
            _(
                "of the learners who opened %(named)s nearest in time to you, "
                "%(count)d went on to this"
            ),
            _("it has been opened within a few steps after %(earlier)s"),
        ),
        titles={"companions": _("Learners at the same point")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "same_route": Wording(
        description=_("those who came to the latest resource by the same route went on to it"),
        sentence=counted(
            _("%(count)d learners who reached %(named)s much as you did went on to this"),
            _("it has been opened within a few steps after %(earlier)s"),
        ),
        titles={"route": _("Learners on the same route")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "opened_meanwhile": Wording(
        description=_("others were opening it just when the student last studied"),
        sentence=counted(
            _("%(count)d learners opened it within days of your last activity"),
            _("it was being opened within days of your last activity"),
        ),
        titles={"meanwhile": _("Popular at the time")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
