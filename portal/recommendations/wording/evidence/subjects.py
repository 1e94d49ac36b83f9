"""The wording of the premises in `recommender/evidence/subjects.py`."""

from django.utils.translation import gettext_noop as _

from portal.recommendations.wording.entries import TeacherReads, Wording

METHOD_TITLE = _("Interests and courses")

WORDING = {
    "in_interests": Wording(
        description=_("it is on one of the student's interests"),
        sentence=_("it is about %(subject)s, one of your interests"),
        titles={"interest": _("Stated interests")},
        teacher_reads=TeacherReads.ALWAYS,
    ),
    "in_course_subject": Wording(
        description=_("it is on a subject of the student's courses"),
        sentence=_("it is about %(subject)s, which your course covers"),
        titles={"course": _("Course subject")},
        teacher_reads=TeacherReads.IF_SUBJECT_IS_SHARED,
    ),
    "in_course_lesson": Wording(
        description=_("it is in one of the student's lessons"),
        sentence=_("it is part of a lesson in your course"),
        titles={"lesson": _("In a lesson")},
        teacher_reads=TeacherReads.IF_TAUGHT_THERE,
    ),
}
