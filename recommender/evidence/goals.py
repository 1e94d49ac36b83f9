"""What a student has set out for: the next step to a goal, and paths that they liked."""

from recommender.arrays import Ints
from recommender.evidence.batch import Batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded, yes_no


def assure(batch: Batch, depth: int) -> list[Ints]:
    return [batch.keys_of(batch.students.explored)]


def find(case: Case) -> dict[str, Finding]:
    students = case.students

    def goal(pair: int) -> Facts:
        row = int(case.student[pair])
        goals = students.goals[row][students.goal_steps[row] == case.object[pair]]
        return Facts(goal=int(goals[0]) if len(goals) else 0)

    return {
        "next_step_to_goal": Finding(case.listed_in(students.goal_steps), goal),
        "on_liked_path": Finding(case.listed_in(students.explored)),
    }


METHOD = Method(
    "goals",
    yes_no("next_step_to_goal") | graded("on_liked_path"),
    find,
    assure=assure,
    is_about_next_step=False,
)
