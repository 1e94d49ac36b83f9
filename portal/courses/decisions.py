"""Approving and rejecting suggestions. Callers load the course through `taught_courses`."""

from portal.accounts.models import User
from portal.catalogue.models import LearningObject
from portal.courses.models import Course


def approve_suggestion(teacher: User, course: Course, obj: LearningObject) -> None:
    course.decisions.update_or_create(object=obj, defaults={"approved": True, "teacher": teacher})


def reject_suggestion(teacher: User, course: Course, obj: LearningObject) -> None:
    course.decisions.update_or_create(object=obj, defaults={"approved": False, "teacher": teacher})


def undo_decision(teacher: User, course: Course, obj: LearningObject) -> None:
    course.decisions.filter(object=obj).delete()
