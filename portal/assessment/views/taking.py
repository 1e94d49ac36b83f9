"""The pages where a student takes a quiz and reads the result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.requests import caller, get_or_post
from portal.assessment.attempts import refresher_objects, submit_attempt
from portal.assessment.models import Quiz
from portal.assessment.questions import MOST_ANSWERS, Question, version_of
from portal.assessment.quizzes import visible_quizzes
from portal.core.web import whole_numbers
from portal.courses.models import Course


def _requested_quiz(request: HttpRequest, course_id: int, quiz_id: int) -> Quiz:
    return get_object_or_404(visible_quizzes(caller(request)), pk=quiz_id, lesson__course=course_id)


def _chosen_places(request: HttpRequest, question: Question) -> list[int]:
    ids = whole_numbers(request.POST.getlist(f"answer-{question['id']}")[:MOST_ANSWERS])
    return [place for place, one in enumerate(question["answer_ids"]) if one in ids]


@get_or_post
def take_quiz(request: HttpRequest, course_id: int, quiz_id: int) -> HttpResponse:
    quiz = _requested_quiz(request, course_id, quiz_id)
    is_closed = quiz.lesson.course.state == Course.State.ARCHIVED
    chosen = [_chosen_places(request, question) for question in quiz.questions]
    version = version_of(quiz.questions)
    if request.method == "POST" and is_closed:
        messages.error(request, _("This course is archived, so your answers were not marked."))
    elif request.method == "POST":
        if request.POST.get("version") == version:
            submit_attempt(caller(request), quiz, chosen)
            return redirect("quiz-result", course_id, quiz_id)
        problem = _("Your teacher has changed this quiz. Check your answers, and send them again.")
        messages.error(request, problem)
    questions = [
        (question, list(zip(question["answer_ids"], question["answers"], strict=True)), places)
        for question, places in zip(quiz.questions, chosen, strict=True)
    ]
    context = {"quiz": quiz, "questions": questions, "version": version, "is_closed": is_closed}
    return render(request, "assessment/quiz.html", context)


@require_safe
def quiz_result(request: HttpRequest, course_id: int, quiz_id: int) -> HttpResponse:
    person, quiz = caller(request), _requested_quiz(request, course_id, quiz_id)
    attempt = person.attempts.filter(quiz=quiz).last()
    if attempt is None:
        return redirect(quiz)
    context = {"quiz": quiz, "attempt": attempt, "revisit": refresher_objects(person, quiz)}
    return render(request, "assessment/quiz_result.html", context)
