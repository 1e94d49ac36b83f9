"""Finds the next step to each of a batch's goals, for the rules to argue from."""

from collections.abc import Mapping
from contextlib import suppress

from recommender.arguments.program import Program
from recommender.batch import Batch
from recommender.paths.lockstep import Planning, run_in_lockstep
from recommender.paths.ordering import TooFarError
from recommender.paths.planning import GoalTarget, Planner, PlanningCache

MOST_ON_A_LIST = 3
FORBIDDEN = ("hidden", "rejected", "unapproved")

Goals = Mapping[int, Mapping[int, GoalTarget]]
"""By student and then by goal, latest first."""
NO_GOALS: Goals = {}


def next_steps(batch: Batch, program: Program, goals: Goals) -> list[dict[int, int]]:
    """Returns each student's next steps, with the goal of each, for their latest unmet goals."""
    shared = PlanningCache(batch.snapshot)
    plannings = {
        row: _steps(Planner(batch, program, row, shared), goals[student])
        for row, student in enumerate(batch.students.ids.tolist())
        if student in goals
    }
    found = run_in_lockstep(batch, program, plannings)
    return [found.get(row, {}) for row in range(len(batch.students))]


def _steps(planner: Planner, goals: Mapping[int, GoalTarget]) -> Planning[dict[int, int]]:
    steps: dict[int, int] = {}
    for goal, goal_target in goals.items():
        with suppress(TooFarError):
            plan = yield from planner.planning(goal_target)
            caveat = next((step.caveat for step in plan.steps if step.object == plan.goal), "")
            is_allowed = caveat not in FORBIDDEN and plan.goal not in plan.left_out
            if is_allowed and plan.next_step:
                steps.setdefault(plan.next_step, goal)
        if len(steps) == MOST_ON_A_LIST:
            break
    return steps
