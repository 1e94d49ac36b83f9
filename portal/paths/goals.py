"""Sets goals, and lists those that apply to a person."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.access import object_is_in
from portal.catalogue.models import LearningObject, Subject
from portal.core.errors import UserError
from portal.courses.access import attended_courses, visible_objects
from portal.courses.models import Course
from portal.paths.models import Goal

MOST_GOALS = 20


def goals_of(person: User) -> QuerySet[Goal]:
    """Returns the person's goals and their courses', less any whose object is hidden from them."""
    courses = attended_courses(person).filter(state=Course.State.PUBLISHED)
    goals = Goal.objects.filter(Q(student=person) | Q(course__in=courses))
    is_visible = Q(object=None) | object_is_in(visible_objects(person))
    return goals.filter(is_visible).select_related("object", "subject", "course")


@transaction.atomic
def set_goal(
    owner: User | Course, target: LearningObject | Subject, via: Sequence[int] = ()
) -> Goal:
    """Sets a goal for a student or a course. Setting the same goal again changes nothing."""
    fields = {"subject": target} if isinstance(target, Subject) else {"object": target}
    for goal in owner.goals.filter(**fields):
        if goal.via == list(via):
            return goal
    if owner.goals.count() >= MOST_GOALS:
        raise UserError(
            _("There are %(most)d goals already. Drop one first.") % {"most": MOST_GOALS}
        )
    return owner.goals.create(**fields, via=list(via))
