"""Students' goals, in the form that the recommender plans their next steps from."""

from typing import Any

from django.db.models import F, QuerySet

from portal.courses.guidance import Ids
from portal.courses.models import Course
from portal.paths.models import Goal
from portal.recommendations.student_tables import tables_to_read
from recommender.paths.goal_steps import Goals
from recommender.paths.planning import GoalTarget


def target_of_goal(goal: Goal) -> GoalTarget:
    return GoalTarget([*goal.via, goal.object_id] if goal.object_id else (), goal.subject_id or 0)


def _goals(students: Ids) -> QuerySet[Any]:
    return Goal.objects.filter(student__in=students).annotate(owner=F("student"))


def _course_goals(students: Ids) -> QuerySet[Any]:
    goals = Goal.objects.filter(course__students__in=students, course__state=Course.State.PUBLISHED)
    return goals.annotate(owner=F("course__students"))


def load_goals(ids: Ids, within: Course | None = None) -> Goals:
    """Returns the students' own goals and their courses'. Within a course, only its goals count."""
    found: dict[int, dict[int, GoalTarget]] = {}
    if Goal not in tables_to_read(ids):
        return found
    for goal in sorted((*_goals(ids), *_course_goals(ids)), key=lambda goal: -goal.pk):
        if not within or goal.course_id == within.pk:
            found.setdefault(goal.owner, {})[goal.pk] = target_of_goal(goal)
    return found
