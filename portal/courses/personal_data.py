from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from portal.core.personal_tables import PersonalTable
from portal.courses.access import visible_courses
from portal.courses.models import Course, Decision, Enrolment, Group, Lesson, Material

TABLES = [
    PersonalTable(Enrolment, _("The courses that you attend.")),
    PersonalTable(Course.teachers.through, _("The courses that you teach."), "user"),
    PersonalTable(
        Course.accounts_made.through, _("The course whose roster made your account."), "user"
    ),
    PersonalTable(
        Decision,
        _("What teachers approved, pinned or rejected for you alone."),
        withheld=["teacher_id", "seen"],
        shown=lambda person: Q(course__in=visible_courses(person)),
    ),
]
NOT_PERSONAL = [Course, Group, Lesson, Material]
