"""What a student has set out for: the next step to a goal, and paths that they liked."""

from recommender.arrays import Ints
from recommender.batch import Batch
from recommender.method import Candidates, Facts, Finding, Method, graded, yes_no


def always_include(batch: Batch, depth: int) -> list[Ints]:
    return [batch.keys_of(batch.students.explored)]


def find(candidates: Candidates) -> dict[str, Finding]:
    students = candidates.students

    def goal(pair: int) -> Facts:
        row = int(candidates.student[pair])
        goals = students.goals[row][students.goal_steps[row] == candidates.object[pair]]
        return Facts(goal=int(goals[0]) if len(goals) else 0)

    return {
        "next_step_to_goal": Finding(candidates.listed_in(students.goal_steps), goal),
        "on_liked_path": Finding(candidates.listed_in(students.explored)),
    }


METHOD = Method(
    "goals",
    yes_no("next_step_to_goal") | graded("on_liked_path"),
    find,
    always_include=always_include,
    is_about_next_step=False,
    is_evaluated=False,
    position=3,
)
