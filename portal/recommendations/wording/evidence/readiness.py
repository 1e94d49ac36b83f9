"""The wording of the premises in `recommender/evidence/readiness.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording, by_level

METHOD_TITLE = _("Prerequisites and level")

WORDING = {
    "prerequisites_met": Wording(
        description=_("the student has done all its prerequisites"),
        sentence=_("it builds on %(earlier)s"),
        titles={"ready": _("Prerequisites met")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "prerequisite_missing": Wording(
        description=_("the student lacks a prerequisite"),
        sentence=_("it builds on %(named)s, which you have yet to finish"),
        titles={"unready": _("Prerequisite missing")},
        teacher_reads=TeacherReads.IF_CITED_OBJECT_IS_SHARED,
    ),
    "suits_level": Wording(
        description=_("it is at the student's level"),
        sentence=by_level(
            _("it is at the level that you chose"),
            _("it is at about the level of what you opened lately"),
        ),
        titles={"level": _("Right level")},
        teacher_reads=TeacherReads.IF_LEVEL_IS_DECLARED,
    ),
    "too_hard": Wording(
        description=_("it is well above the student's level"),
        sentence=by_level(
            _("it is well above the level that you chose"),
            _("it is well above the level of what you opened lately"),
        ),
        titles={"hard": _("Too hard")},
        teacher_reads=TeacherReads.IF_LEVEL_IS_DECLARED,
    ),
    "unfamiliar_language": Wording(
        description=_("the student has never used its language"),
        sentence=_("it is in %(language)s, in which you have opened nothing"),
        titles={"foreign": _("Unfamiliar language")},
        teacher_reads=TeacherReads.NEVER,
    ),
}
