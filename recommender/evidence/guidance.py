"""What teachers decided about an object, and what a failed quiz sends the student back to."""

from recommender.arrays import Ints
from recommender.batch import Batch
from recommender.method import Candidates, Finding, Method, yes_no


def always_include(batch: Batch, depth: int) -> list[Ints]:
    students = batch.students
    permitted = batch.keys_of(students.permitted)
    is_limited = students.needs_approval[permitted // batch.width] > 0
    return [batch.keys_of(students.approved), permitted[is_limited]]


def find(candidates: Candidates) -> dict[str, Finding]:
    students = candidates.students
    return {
        "teacher_approved": Finding(candidates.listed_in(students.approved)),
        "teacher_pinned": Finding(candidates.listed_in(students.pinned)),
        "teacher_rejected": Finding(candidates.listed_in(students.rejected)),
        "awaits_approval": Finding(candidates.batch.awaits_approval(candidates.keys)),
        "quiz_builds_on_it": Finding(candidates.listed_in(students.groundwork)),
        "quiz_covers_it": Finding(candidates.listed_in(students.revision)),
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
    always_include=always_include,
    is_about_next_step=False,
    is_evaluated=False,
    position=2,
)
