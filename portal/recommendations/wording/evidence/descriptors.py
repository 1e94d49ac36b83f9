"""The wording of the premises in `recommender/evidence/descriptors.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.context import PhraseContext
from portal.recommendations.wording.entries import TeacherReads, Wording

METHOD_TITLE = _("Descriptors")


def _path(context: PhraseContext) -> str:
    facts = context.facts
    if facts.subject == facts.known_subject:
        same = (
            _("it shares its subject, %(subject)s, with %(earlier)s")
            if facts.object
            else _("it is about %(known)s")
        )
        return context.render(same)
    if facts.common_subject == facts.known_subject:
        return context.render(_("it is about %(subject)s, a part of %(known)s"))
    if facts.common_subject == facts.subject:
        return context.render(_("it is about %(subject)s, which includes %(known)s"))
    return context.render(
        _("it is about %(subject)s, which comes under %(common)s along with %(known)s")
    )


WORDING = {
    "descriptors_match": Wording(
        description=_("its subjects, language and format match the student's"),
        sentence=_path,
        titles={"descriptors": _("Connected subjects")},
        teacher_reads=TeacherReads.UNLESS_CITED_OBJECT_IS_PRIVATE,
    ),
    "closest_descriptor": Wording(
        description=_("a short path joins its subjects to the student's"),
        sentence=_path,
        titles={"path": _("Connected subjects")},
        teacher_reads=TeacherReads.UNLESS_CITED_OBJECT_IS_PRIVATE,
    ),
    "same_author": Wording(
        description=_("it shares an author with a recent resource"),
        sentence=_("it shares an author with %(earlier)s"),
        titles={"author": _("Same author")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "taught_together": Wording(
        description=_("it shares a course with a recent resource"),
        sentence=_("a course teaches it together with %(earlier)s"),
        titles={"taught_with": _("Taught together")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
}
