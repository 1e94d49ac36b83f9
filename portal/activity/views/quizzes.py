from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.requests import caller, get_or_post
from portal.activity.attempts import submit_attempt, to_go_back_to
from portal.core.web import whole_numbers
from portal.courses.access import visible_courses
from portal.courses.models import Course, Quiz
from portal.courses.quizzes import MOST_ANSWERS, version_of


def _requested_quiz(request: HttpRequest, course_id: int, quiz_id: int) -> Quiz:
    course = get_object_or_404(visible_courses(caller(request)), pk=course_id)
    quizzes = Quiz.objects.select_related("lesson__course")
    return get_object_or_404(quizzes, pk=quiz_id, lesson__course=course)


@get_or_post
def take_quiz(request: HttpRequest, course_id: int, quiz_id: int) -> HttpResponse:
    quiz = _requested_quiz(request, course_id, quiz_id)
    is_closed = quiz.lesson.course.state == Course.State.ARCHIVED
    if request.method == "POST" and not is_closed:
        if request.POST.get("version") == version_of(quiz):
            numbers = range(len(quiz.questions))
            chosen = [
                whole_numbers(request.POST.getlist(f"answer-{n}")[:MOST_ANSWERS]) for n in numbers
            ]
            submit_attempt(caller(request), quiz, chosen)
            return redirect("quiz-result", course_id, quiz_id)
        messages.error(request, _("Your teacher has just changed this quiz. Please answer again."))
    context = {"quiz": quiz, "version": version_of(quiz), "is_closed": is_closed}
    return render(request, "activity/quiz.html", context)


@require_safe
def quiz_result(request: HttpRequest, course_id: int, quiz_id: int) -> HttpResponse:
    person, quiz = caller(request), _requested_quiz(request, course_id, quiz_id)
    attempt = person.attempts.filter(quiz=quiz).last()
    if attempt is None:
        return redirect(quiz)
    context = {"quiz": quiz, "attempt": attempt, "revisit": to_go_back_to(person, quiz)}
    return render(request, "activity/quiz_result.html", context)
