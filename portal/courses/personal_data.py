from django.db.models import Q

from portal.core.personal_tables import PersonalTable
from portal.courses.access import visible_courses
from portal.courses.models import Course, Decision, Enrolment, Group, Lesson, Material

TABLES = [
    PersonalTable(Enrolment),
    PersonalTable(Course.teachers.through, "user"),
    PersonalTable(Course.accounts_made.through, "user"),
    PersonalTable(
        Decision,
        withheld=["teacher_id", "seen"],
        shown=lambda person: Q(course__in=visible_courses(person)),
    ),
]
NOT_PERSONAL = [Course, Group, Lesson, Material]
