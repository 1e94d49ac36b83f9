"""A course's lessons, with what one student has done with each item."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from portal.accounts.models import User
from portal.activity.progress import progress_by_object
from portal.assessment.models import Quiz
from portal.assessment.quizzes import visible_quizzes
from portal.core.grouping import grouped
from portal.courses.access import visible_summaries
from portal.courses.models import Lesson, LessonItem, Material, in_order
from portal.progress.completion import Completion, completion_of

COURSE_SUGGESTIONS = 12
"""How many recommendations are shown beside the outline."""

Results = dict[LessonItem, Any]
"""For each item that the student may see: a `completion.Result`, or None."""


class LessonOutline(NamedTuple):
    lesson: Lesson
    results: Results
    """Each item's result, in the lesson's order."""

    @property
    def completion(self) -> Completion:
        return completion_of(self.results.values())

    def of_kind(self, kind: type[LessonItem]) -> list[tuple[Any, Any]]:
        return [(item, result) for item, result in self.results.items() if isinstance(item, kind)]


def _material_results(student: User, lessons: Sequence[Lesson]) -> Results:
    materials = Material.objects.filter(lesson__in=lessons).only("lesson", "object", "position")
    objects = visible_summaries(student, {material.object_id for material in materials})
    progress = progress_by_object(student, objects)
    results: Results = {}
    for material in materials:
        if material.object_id in objects:
            material.object = objects[material.object_id]
            results[material] = progress.get(material.object_id)
    return results


def _quiz_results(student: User, lessons: Sequence[Lesson]) -> Results:
    quizzes = (
        visible_quizzes(student).filter(lesson__in=lessons).select_related(None).defer("questions")
    )
    attempts = student.attempts.filter(quiz__in=quizzes).defer("marks")
    best = {attempt.quiz_id: attempt for attempt in attempts.order_by("passed", "percent")}
    return {quiz: best.get(quiz.pk) for quiz in quizzes}


RESULT_LOADERS = {Material: _material_results, Quiz: _quiz_results}
"""The function that loads a student's results, for each kind of item."""


def lesson_outlines(student: User, lessons: Sequence[Lesson]) -> list[LessonOutline]:
    results: Results = {}
    for load in RESULT_LOADERS.values():
        results |= load(student, lessons)
    by_lesson = grouped((item.lesson_id, (item, results[item])) for item in in_order(results))
    return [LessonOutline(lesson, dict(by_lesson[lesson.pk])) for lesson in lessons]
