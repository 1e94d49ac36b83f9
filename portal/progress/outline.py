"""A course's lessons, with where one student stands in each."""

from collections.abc import Sequence
from typing import NamedTuple

from portal.accounts.models import User
from portal.activity.progress import ObjectProgress, progress_by_object
from portal.assessment.models import Attempt, Quiz
from portal.assessment.quizzes import visible_quizzes
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.courses.access import visible_summaries
from portal.courses.models import Lesson, Material


class LessonOutline(NamedTuple):
    lesson: Lesson
    materials: list[tuple[LearningObject, ObjectProgress | None]]
    quizzes: list[tuple[Quiz, Attempt | None]]
    """Each with the best attempt."""

    @property
    def steps(self) -> int:
        return len(self.materials) + len(self.quizzes)

    @property
    def done(self) -> int:
        finished = sum(bool(standing and standing.finished) for _obj, standing in self.materials)
        return finished + sum(bool(attempt and attempt.passed) for _quiz, attempt in self.quizzes)


def outline(student: User, lessons: Sequence[Lesson]) -> list[LessonOutline]:
    placed = grouped(Material.objects.filter(lesson__in=lessons).values_list("lesson", "object"))
    wanted = {pk for objects in placed.values() for pk in objects}
    objects = visible_summaries(student, wanted)
    progress = progress_by_object(student, objects)
    quizzes = (
        visible_quizzes(student).filter(lesson__in=lessons).select_related(None).defer("questions")
    )
    attempts = student.attempts.filter(quiz__in=quizzes).defer("marks")
    best = {attempt.quiz_id: attempt for attempt in attempts.order_by("passed", "percent")}
    by_lesson = grouped((quiz.lesson_id, (quiz, best.get(quiz.pk))) for quiz in quizzes)
    return [
        LessonOutline(
            lesson,
            [(objects[pk], progress.get(pk)) for pk in placed[lesson.pk] if pk in objects],
            by_lesson[lesson.pk],
        )
        for lesson in lessons
    ]
