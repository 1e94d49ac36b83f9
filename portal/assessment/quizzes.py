"""Who may take a quiz, and what to go back to after failing it."""

from django.db.models import Q, QuerySet

from portal.accounts.models import User
from portal.assessment.models import Quiz
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.courses.access import attended_courses, taught_courses

MOST_TO_REVISIT = 3


def visible_quizzes(person: User) -> QuerySet[Quiz]:
    """Returns the quizzes of the person's courses. A hidden one is for its teachers alone."""
    attended = Q(is_hidden=False, lesson__course__in=attended_courses(person))
    quizzes = Quiz.objects.filter(attended | Q(lesson__course__in=taught_courses(person)))
    return quizzes.select_related("lesson__course")


def tested_objects(quiz: Quiz, visible: QuerySet[LearningObject]) -> list[int]:
    """Returns ids of objects on the quiz's subjects: its lesson's, its course's, or else any."""
    in_lesson = visible.filter(uses__lesson=quiz.lesson).order_by("uses__position")
    subjects = SubjectTree.load().below(quiz.subjects.values_list("pk", flat=True))
    on_subject = LearningObject.objects.filter(subjects__in=subjects).values("pk")
    in_course = visible.filter(uses__lesson__course=quiz.lesson.course_id)
    for nearest in (
        in_lesson.filter(pk__in=on_subject),
        in_course.filter(pk__in=on_subject).order_by("uses__lesson__position", "uses__position"),
        visible.filter(pk__in=on_subject, copy_of=None).order_by("pk"),
        in_lesson,
    ):
        if found := list(dict.fromkeys(nearest.values_list("pk", flat=True)[:50])):
            return found
    return []


def to_revisit(quiz: Quiz, visible: QuerySet[LearningObject]) -> dict[int, bool]:
    """Chooses the objects to go back to after failing a quiz.

    Each id maps to True for a prerequisite of what the quiz tests, or False if the object covers
    it.
    """
    tested = tested_objects(quiz, visible)
    required = visible.filter(required_by__object__in=tested).order_by("pk").distinct()
    # What comes before the subject is a better place to go back to than its own first steps.
    prerequisites = sorted(required.values_list("pk", flat=True), key=lambda pk: pk in tested)
    chosen = dict.fromkeys(tested[:MOST_TO_REVISIT], False)
    chosen |= dict.fromkeys(prerequisites[:MOST_TO_REVISIT], True)
    canonical_ids = dict(visible.filter(pk__in=chosen).values_list("pk", "copy_of"))
    return {canonical_ids.get(pk) or pk: is_prerequisite for pk, is_prerequisite in chosen.items()}
