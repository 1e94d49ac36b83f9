"""Puts the next step of each of a student's goals before the rules."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from django.db.models import F, QuerySet

from portal.core.grouping import grouped
from portal.courses.models import Course
from portal.paths.models import Goal
from recommender.arguments.program import Program
from recommender.arrays import Lists
from recommender.evidence.batch import Batch
from recommender.paths.ordering import TooFarError
from recommender.paths.planning import Aim, Planner

MOST_ON_A_LIST = 3
FORBIDDEN = ("hidden", "rejected", "unapproved")


def aim_of(goal: Goal) -> Aim:
    return Aim([*goal.via, goal.object_id] if goal.object_id else (), goal.subject_id or 0)


def _goals(students: list[int]) -> QuerySet[Any]:
    return Goal.objects.filter(student__in=students).annotate(owner=F("student"))


def _course_goals(students: list[int]) -> QuerySet[Any]:
    goals = Goal.objects.filter(course__students__in=students, course__state=Course.State.PUBLISHED)
    return goals.annotate(owner=F("course__students"))


def with_goal_steps(batch: Batch, program: Program, within: Course | None) -> Batch:
    """Within a course, only its own goals count."""
    ids = batch.students.ids.tolist()
    goals = sorted((*_goals(ids), *_course_goals(ids)), key=lambda goal: -goal.pk)
    owned = grouped(
        (goal.owner, goal) for goal in goals if not within or goal.course_id == within.pk
    )
    if not owned:
        return batch
    steps = [
        _next_steps(
            replace(batch, students=batch.students.take(np.array([row]))), program, owned[pk]
        )
        if pk in owned
        else {}
        for row, pk in enumerate(ids)
    ]
    lists = {"goal_steps": Lists.of(steps), "goals": Lists.of(own.values() for own in steps)}
    return replace(batch, students=replace(batch.students, **lists))  # type: ignore[arg-type]


def _next_steps(batch: Batch, program: Program, goals: Sequence[Goal]) -> dict[int, int]:
    """Each with its goal, for the latest goals that are not yet reached."""
    planner, steps = Planner(batch, program), {}
    for goal in goals:
        with suppress(TooFarError):
            plan = planner.plan(aim_of(goal))
            caveat = next((step.caveat for step in plan.steps if step.object == plan.goal), "")
            is_allowed = caveat not in FORBIDDEN and plan.goal not in plan.left_out
            if is_allowed and plan.next_step and plan.next_step not in steps:
                steps[plan.next_step] = goal.pk
        if len(steps) == MOST_ON_A_LIST:
            break
    return steps
