"""What teachers decided about an object, and what a failed quiz sends the student back to."""

from recommender.arrays import Ints
from recommender.evidence.batch import Batch
from recommender.evidence.case import Case, Finding, Method, yes_no


def assure(batch: Batch, depth: int) -> list[Ints]:
    students = batch.students
    permitted = batch.keys_of(students.permitted)
    is_limited = students.needs_approval[permitted // batch.width] > 0
    return [batch.keys_of(students.approved), permitted[is_limited]]


def find(case: Case) -> dict[str, Finding]:
    students = case.students
    return {
        "teacher_approved": Finding(case.listed_in(students.approved)),
        "teacher_pinned": Finding(case.listed_in(students.pinned)),
        "teacher_rejected": Finding(case.listed_in(students.rejected)),
        "awaits_approval": Finding(case.batch.awaits_approval(case.keys)),
        "quiz_builds_on_it": Finding(case.listed_in(students.groundwork)),
        "quiz_covers_it": Finding(case.listed_in(students.revision)),
    }


METHOD = Method(
    "guidance",
    yes_no(
        "teacher_approved",
        "teacher_pinned",
        "teacher_rejected",
        "awaits_approval",
        "quiz_builds_on_it",
        "quiz_covers_it",
    ),
    find,
    assure=assure,
    is_about_next_step=False,
)
