"""Marks attempts at a quiz, and chooses the refreshers for a student who fails."""

from collections.abc import Sequence
from datetime import timedelta
from operator import ne

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.activity.clock import milliseconds
from portal.activity.models import Event
from portal.assessment.models import Attempt, Quiz, Refresher
from portal.assessment.questions import right_ids
from portal.assessment.quizzes import to_revisit
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.core.errors import UserError
from portal.core.grouping import grouped
from portal.courses.access import visible_objects
from portal.courses.guidance import Ids, load_guidance
from portal.courses.models import Course

DOUBLE_TAP = timedelta(seconds=2)


def _mark(attempt: Attempt, quiz: Quiz) -> Attempt:
    """Marks an attempt against the quiz's current answers.

    A question keeps its mark if it is gone, or if its right answers were not on offer then.
    """
    questions = {question["id"]: question for question in quiz.questions}
    for at, (question_id, offered) in enumerate(attempt.layout):
        question = questions.get(question_id)
        if question and right_ids(question) <= set(offered):
            chosen = {one for place, one in enumerate(offered) if place in attempt.chosen[at]}
            attempt.marks[at] = [question["text"], chosen == right_ids(question)]
    right = sum(is_right for _text, is_right in attempt.marks)
    attempt.percent = round(100 * right / len(attempt.marks))
    attempt.passed = attempt.percent >= quiz.pass_mark
    return attempt


@transaction.atomic
def submit_attempt(student: User, quiz: Quiz, chosen: list[list[int]]) -> Attempt:
    """Marks and stores an attempt. `chosen` has, for each question, the places of its answers."""
    if quiz.lesson.course.state == Course.State.ARCHIVED:
        raise UserError(_("This course is archived."))
    # Attempts take turns with each other, and with a correction of the quiz.
    latest = Quiz.objects.select_for_update(no_key=True).get(pk=quiz.pk)
    earlier = student.attempts.filter(quiz=quiz)
    last = earlier.last()
    if last and last.chosen == chosen and timezone.now() - last.at < DOUBLE_TAP:
        return last
    attempt = Attempt(
        student=student,
        quiz=quiz,
        layout=[[question["id"], question["answer_ids"]] for question in quiz.questions],
        chosen=chosen,
        marks=[[question["text"], False] for question in quiz.questions],
    )
    _mark(_mark(attempt, quiz), latest).save()
    student.refreshers.filter(quiz=quiz).delete()
    if not earlier.filter(passed=True).exists():
        _assign_refreshers([student], quiz)
    return attempt


def _assign_refreshers(students: Sequence[User], quiz: Quiz) -> None:
    """Gives each student who has not passed the objects to go back to."""
    guidance = load_guidance([student.pk for student in students])
    refreshers: list[Refresher] = []
    # Students with the same courses and decisions see the same objects.
    for alike in grouped((repr(guidance[one.pk]), one) for one in students).values():
        rejected = [pk for course in guidance[alike[0].pk] for pk in course.rejected]
        revisit = to_revisit(quiz, visible_objects(alike[0]).exclude(pk__in=rejected))
        refreshers += (
            Refresher(student=student, quiz=quiz, object_id=pk, is_prerequisite=is_prerequisite)
            for student in alike
            for pk, is_prerequisite in revisit.items()
        )
    Refresher.objects.bulk_create(refreshers, ignore_conflicts=True)


def refresher_objects(student: User, quiz: Quiz) -> QuerySet[LearningObject]:
    """Returns a student's refreshers for a quiz, with `is_prerequisite`, and those first."""
    objects = visible_objects(student).filter(refreshers__student=student, refreshers__quiz=quiz)
    marked = objects.only(*SUMMARY_FIELDS).annotate(
        is_prerequisite=F("refreshers__is_prerequisite")
    )
    return marked.order_by("-is_prerequisite", "pk")


def mark_again(quiz: Quiz) -> int:
    """Applies the quiz's key and pass mark to earlier attempts. Counts the changed results."""
    attempts = list(quiz.attempts.all())
    before = [(attempt.percent, attempt.passed) for attempt in attempts]
    had_passed = {attempt.student_id for attempt in attempts if attempt.passed}
    after = [(_mark(attempt, quiz).percent, attempt.passed) for attempt in attempts]
    Attempt.objects.bulk_update(attempts, ["marks", "percent", "passed"], batch_size=200)
    passed = {attempt.student_id for attempt in attempts if attempt.passed}
    Refresher.objects.filter(quiz=quiz, student__in=passed).delete()
    _assign_refreshers(list(User.objects.filter(pk__in=had_passed - passed)), quiz)
    return sum(map(ne, before, after))


def _refreshers(students: Ids) -> QuerySet[Refresher]:
    refreshers = Refresher.objects.filter(
        student__in=students,
        quiz__is_hidden=False,
        quiz__lesson__course__state=Course.State.PUBLISHED,
        quiz__lesson__course__students=F("student"),
    )
    return refreshers.select_related("quiz__lesson").defer("quiz__questions")


def pending_refreshers(students: Ids) -> list[Refresher]:
    """Returns the refreshers that their student has not opened since the quiz."""
    refreshers = _refreshers(students)
    if not (found := list(refreshers)):
        return []
    events = Event.objects.filter(
        student__in=refreshers.values("student"), object__in=refreshers.values("object")
    )
    opened = events.values_list("student", "object").annotate(Max("time"))
    last = {(student, obj): time for student, obj, time in opened}
    return [
        one for one in found if last.get((one.student_id, one.object_id), 0) < milliseconds(one.at)
    ]
