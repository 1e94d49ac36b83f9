"""The wording of the premises in `recommender/evidence/sequence.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.context import PhraseContext
from portal.recommendations.wording.entries import TeacherReads, Wording, counted

METHOD_TITLE = _("Order")


def _next_subject(context: PhraseContext) -> str:
    if context.facts.subject == context.facts.known_subject:
        return context.render(_("it carries on with %(known)s"))
    return context.render(_("it is about %(subject)s, which has been a next step from %(known)s"))


WORDING = {
    "opened_next": Wording(
        description=_("learners opened it straight after a recent resource"),
        sentence=counted(
            _("%(count)d learners went on to this after %(earlier)s"),
            _("it has been opened straight after %(earlier)s"),
        ),
        titles={"next": _("What learners opened next")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "opened_soon_after": Wording(
        description=_("learners opened it soon after a recent resource"),
        sentence=counted(
            _("%(count)d learners opened this within a few steps after %(earlier)s"),
            _("it has been opened within a few steps after %(earlier)s"),
        ),
        titles={"soon": _("Opened soon after")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "opened_shortly_before": Wording(
        description=_("learners opened it shortly before a recent resource"),
        sentence=counted(
            _("%(count)d learners opened this within a few steps before %(earlier)s"),
            _("it has been opened within a few steps before %(earlier)s"),
        ),
        titles={"before": _("Opened shortly before")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "skips_ahead": Wording(
        description=_("learners reach it from a resource that the student has not opened"),
        sentence=counted(
            _("%(count)d learners came to it from %(named)s, which you have not opened"),
            _("it has been reached from %(named)s, which you have not opened"),
        ),
        titles={"ahead": _("Skips a step")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "next_subject": Wording(
        description=_("learners move on to its subject from a recent one"),
        sentence=_next_subject,
        titles={"onward": _("Next subject")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "listed_after": Wording(
        description=_("it follows the latest resource in the catalogue"),
        sentence=_("in the catalogue it closely follows %(earlier)s"),
        titles={"listed": _("Order of the catalogue")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "listed_before": Wording(
        description=_("it precedes the latest resource in the catalogue"),
        sentence=_("in the catalogue it comes shortly before %(earlier)s"),
        titles={"skipped": _("Order of the catalogue")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
}
