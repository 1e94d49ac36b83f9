"""Taking a quiz, and what failing one sends the student back to."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.db.models import F, Max

from portal.accounts.models import User
from portal.activity.events import milliseconds
from portal.activity.models import Attempt, Event, Refresher
from portal.courses.access import visible_objects
from portal.courses.guidance import Ids
from portal.courses.models import Course, Quiz
from portal.courses.quizzes import is_right, to_revisit


@transaction.atomic
def submit_attempt(student: User, quiz: Quiz, chosen: Sequence[Collection[int]]) -> Attempt:
    marks = [
        (question["text"], is_right(question, answers))
        for question, answers in zip(quiz.questions, chosen, strict=True)
    ]
    percent = round(100 * sum(right for _text, right in marks) / len(marks))
    attempt = student.attempts.create(
        quiz=quiz, marks=marks, percent=percent, passed=percent >= quiz.pass_mark
    )
    student.refreshers.filter(quiz=quiz).delete()
    if not student.attempts.filter(quiz=quiz, passed=True).exists():
        for pk, is_prerequisite in to_revisit(quiz, visible_objects(student)).items():
            values = {"quiz": quiz, "is_prerequisite": is_prerequisite, "at": attempt.at}
            student.refreshers.update_or_create(object_id=pk, defaults=values)
    return attempt


def pending_refreshers(students: Ids) -> list[Refresher]:
    """Those that their student has not opened since the quiz."""
    refreshers = Refresher.objects.filter(
        student__in=students,
        quiz__lesson__course__state=Course.State.PUBLISHED,
        quiz__lesson__course__students=F("student"),
    )
    found = list(refreshers.select_related("quiz__lesson").defer("quiz__questions"))
    if not found:
        return []
    events = Event.objects.filter(
        student__in=refreshers.values("student"), object__in=refreshers.values("object")
    )
    opened = events.values_list("student", "object").annotate(Max("time"))
    last = {(student, obj): time for student, obj, time in opened}
    return [
        one for one in found if last.get((one.student_id, one.object_id), 0) < milliseconds(one.at)
    ]
