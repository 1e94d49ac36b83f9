"""Whose password a teacher may reset: only accounts that the course's rosters made."""

from django.db.models import QuerySet

from portal.accounts.models import User
from portal.courses.access import class_list
from portal.courses.models import Course, Enrolment


def resettable(teacher: User, course: Course) -> QuerySet[Enrolment]:
    """Returns the enrolments of students whose password a teacher of the course may reset."""
    return (
        class_list(course)
        if teacher.is_admin
        else class_list(course).filter(student__made_by=course)
    )
