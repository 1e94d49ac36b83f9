"""Taking a quiz, and what failing one sends the student back to."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.activity.events import milliseconds
from portal.activity.models import Attempt, Event, Refresher
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.core.errors import UserError
from portal.core.queries import compiled
from portal.courses.access import visible_objects
from portal.courses.guidance import Ids, load_guidance
from portal.courses.models import Course, Quiz
from portal.courses.quizzes import is_right, to_revisit, version_of


def _mark(attempt: Attempt, quiz: Quiz) -> Attempt:
    """An attempt at questions that have since been rewritten keeps its marks."""
    if attempt.version == version_of(quiz):
        attempt.marks = [
            (question["text"], is_right(question, answers))
            for question, answers in zip(quiz.questions, attempt.chosen, strict=True)
        ]
        attempt.percent = round(
            100 * sum(right for _text, right in attempt.marks) / len(attempt.marks)
        )
    attempt.passed = attempt.percent >= quiz.pass_mark
    return attempt


@transaction.atomic
def submit_attempt(student: User, quiz: Quiz, chosen: Sequence[Sequence[int]]) -> Attempt:
    if quiz.lesson.course.state == Course.State.ARCHIVED:
        raise UserError(_("This course is archived."))
    attempt = _mark(
        Attempt(student=student, quiz=quiz, version=version_of(quiz), chosen=chosen), quiz
    )
    attempt.save()
    student.refreshers.filter(quiz=quiz).delete()
    if not student.attempts.filter(quiz=quiz, passed=True).exists():
        rejected = [pk for one in load_guidance([student.pk])[student.pk] for pk in one.rejected]
        revisit = to_revisit(quiz, visible_objects(student).exclude(pk__in=rejected))
        refreshers = (
            Refresher(student=student, quiz=quiz, object_id=pk, is_prerequisite=is_prerequisite)
            for pk, is_prerequisite in revisit.items()
        )
        Refresher.objects.bulk_create(refreshers, ignore_conflicts=True)
    return attempt


def to_go_back_to(student: User, quiz: Quiz) -> QuerySet[LearningObject]:
    """With `is_prerequisite`, and those first."""
    objects = visible_objects(student).filter(refreshers__student=student, refreshers__quiz=quiz)
    marked = objects.only(*SUMMARY_FIELDS).annotate(
        is_prerequisite=F("refreshers__is_prerequisite")
    )
    return marked.order_by("-is_prerequisite", "pk")


def mark_again(quiz: Quiz) -> None:
    """After its pass mark, or which answers are right, may have changed."""
    attempts = [_mark(attempt, quiz) for attempt in quiz.attempts.all()]
    Attempt.objects.bulk_update(attempts, ["marks", "percent", "passed"], batch_size=200)
    passed = quiz.attempts.filter(passed=True).values("student")
    Refresher.objects.filter(quiz=quiz, student__in=passed).delete()


def _refreshers(students: Ids) -> QuerySet[Refresher]:
    refreshers = Refresher.objects.filter(
        student__in=students,
        quiz__lesson__course__state=Course.State.PUBLISHED,
        quiz__lesson__course__students=F("student"),
    )
    return refreshers.select_related("quiz__lesson").defer("quiz__questions")


_load_refreshers = compiled(_refreshers)


def pending_refreshers(students: Ids) -> list[Refresher]:
    """Those that their student has not opened since the quiz."""
    if not (found := _load_refreshers(students)):
        return []
    refreshers = _refreshers(students)
    events = Event.objects.filter(
        student__in=refreshers.values("student"), object__in=refreshers.values("object")
    )
    opened = events.values_list("student", "object").annotate(Max("time"))
    last = {(student, obj): time for student, obj, time in opened}
    return [
        one for one in found if last.get((one.student_id, one.object_id), 0) < milliseconds(one.at)
    ]
