"""Courses and quizzes, as students use them."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, Serializer
from portal.api.paging import PageQuery, list_of, paged
from portal.api.serializers import Object, Studied, object_summary, studied
from portal.assessment.attempts import refresher_objects, submit_attempt
from portal.assessment.models import Quiz as StoredQuiz
from portal.assessment.questions import MOST_ANSWERS, MOST_QUESTIONS, version_of
from portal.assessment.quizzes import visible_quizzes
from portal.core.errors import UserError
from portal.courses import models
from portal.courses.access import visible_courses
from portal.courses.members import course_with_code, join_course
from portal.progress.outline import lesson_outlines


class Course(Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    description = serializers.CharField()
    state = serializers.ChoiceField(models.Course.State.values)


class Code(Serializer):
    code = serializers.CharField(max_length=40)


class CoursesView(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=list_of(Course))
    def get(self, request: Request) -> Response:
        """Lists the courses that the caller takes or teaches."""
        return paged(self, visible_courses(self.person), lambda page: Course(page, many=True).data)


class EnrolmentsView(Endpoint):
    @extend_schema(request=Code, responses=Course)
    def post(self, request: Request) -> Response:
        """Joins a course by its code."""
        join_course(self.person, course := course_with_code(self.body(Code)["code"]))
        return Response(Course(course).data)


class QuizSummary(Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    passed = serializers.BooleanField()


class Lesson(Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    text = serializers.CharField(help_text="Markdown.")
    materials = Studied(many=True)
    quizzes = QuizSummary(many=True)


class CourseDetail(Course):
    lessons = Lesson(many=True)


class CourseView(Endpoint):
    @extend_schema(responses=CourseDetail)
    def get(self, request: Request, course_id: int) -> Response:
        """Returns a course's lessons, with the caller's progress.

        `recommendations/?course=` suggests more.
        """
        course = get_object_or_404(visible_courses(self.person), pk=course_id)
        lessons = [
            {
                "id": outline.lesson.pk,
                "title": outline.lesson.title,
                "text": outline.lesson.text,
                "materials": [
                    studied(material.object, progress)
                    for material, progress in outline.of_kind(models.Material)
                ],
                "quizzes": [
                    {"id": quiz.pk, "title": quiz.title, "passed": bool(best and best.passed)}
                    for quiz, best in outline.of_kind(StoredQuiz)
                ],
            }
            for outline in lesson_outlines(self.person, list(course.lessons.all()))
        ]
        return Response(Course(course).data | {"lessons": lessons})


class Question(Serializer):
    text = serializers.CharField()
    options = serializers.ListField(child=serializers.CharField())
    has_several = serializers.BooleanField(help_text="More than one option is right.")


class Quiz(Serializer):
    id = serializers.IntegerField()
    title = serializers.CharField()
    pass_mark = serializers.IntegerField(help_text="A percentage.")
    version = serializers.CharField(
        help_text="Changes when questions or options are added, removed or reordered."
    )
    questions = Question(many=True)


class Attempt(Serializer):
    version = serializers.CharField(max_length=16, help_text="The quiz's.")
    chosen = serializers.ListField(
        child=serializers.ListField(
            child=serializers.IntegerField(min_value=0, max_value=MOST_ANSWERS),
            max_length=MOST_ANSWERS,
        ),
        max_length=MOST_QUESTIONS,
        help_text="For each question, the places of the options chosen, from 0.",
    )


class Result(Serializer):
    percent = serializers.IntegerField()
    passed = serializers.BooleanField()
    right = serializers.ListField(child=serializers.BooleanField(), help_text="For each question.")
    revisit = Object(many=True, help_text="After failing: its prerequisites, and what it tests.")


def _quiz(view: Endpoint, quiz_id: int) -> StoredQuiz:
    return get_object_or_404(visible_quizzes(view.person), pk=quiz_id)


class QuizView(Endpoint):
    @extend_schema(responses=Quiz)
    def get(self, request: Request, quiz_id: int) -> Response:
        """Returns a quiz's questions, without the right answers."""
        quiz = _quiz(self, quiz_id)
        questions = [
            {"text": one["text"], "options": one["answers"], "has_several": len(one["right"]) > 1}
            for one in quiz.questions
        ]
        summary: dict[str, Any] = {"id": quiz.pk, "title": quiz.title, "pass_mark": quiz.pass_mark}
        return Response(summary | {"version": version_of(quiz.questions), "questions": questions})


class AttemptsView(Endpoint):
    @extend_schema(request=Attempt, responses={201: Result})
    def post(self, request: Request, quiz_id: int) -> Response:
        """Marks the caller's answers."""
        quiz, given = _quiz(self, quiz_id), self.body(Attempt)
        is_current = given["version"] == version_of(quiz.questions)
        if not is_current or len(given["chosen"]) != len(quiz.questions):
            raise UserError(_("Answer every question of the quiz's current version."))
        attempt = submit_attempt(self.person, quiz, given["chosen"])
        result = {
            "percent": attempt.percent,
            "passed": attempt.passed,
            "right": [right for _text, right in attempt.marks],
            "revisit": list(map(object_summary, refresher_objects(self.person, quiz))),
        }
        return Response(result, 201)
