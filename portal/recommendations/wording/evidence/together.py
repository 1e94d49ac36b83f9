"""The wording of the premises in `recommender/evidence/together.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording, counted

METHOD_TITLE = _("Use together")

_appeals = _("it draws the same kind of learner as %(earlier)s")

_unlike = _("its audience is not the closest to that of what you opened lately")

WORDING = {
    "opened_together": Wording(
        description=_("learners use it together with recent resources"),
        sentence=counted(
            _("%(count)d learners used this together with %(earlier)s"),
            _("it has been used together with %(earlier)s"),
        ),
        titles={"together": _("Used together")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "same_circle": Wording(
        description=_("it is used alongside the same resources as recent ones"),
        sentence=_("it is used alongside the same resources as %(earlier)s"),
        titles={"circle": _("Used together")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "appeal_like_recent": Wording(
        description=_("its audience resembles that of the recent resources"),
        sentence=_appeals,
        titles={"appeal": _("Similar audience")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "appeal_like_last": Wording(
        description=_("its audience resembles that of the latest resource"),
        sentence=_appeals,
        titles={"last_appeal": _("Similar audience")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "appeal_unlike_recent": Wording(
        description=_("its audience differs from that of the recent resources"),
        sentence=_unlike,
        titles={"unlike": _("Different audience")},
        teacher_reads=TeacherReads.NEVER,
    ),
    "appeal_unlike_last": Wording(
        description=_("its audience differs from that of the latest resource"),
        sentence=_unlike,
        titles={"unlike_last": _("Different audience")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
