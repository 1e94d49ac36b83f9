"""The page where a teacher writes or corrects a quiz."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.accounts.requests import get_or_post
from portal.assessment.attempts import mark_again
from portal.assessment.forms import QuestionSet, QuizForm
from portal.assessment.models import Quiz
from portal.core.forms.merging import locked_for_saving
from portal.courses.requests import taught_lesson


@get_or_post
def edit_quiz(
    request: HttpRequest, course_id: int, lesson_id: int, quiz_id: int | None = None
) -> HttpResponse:
    lesson = taught_lesson(request, course_id, lesson_id)
    quiz = Quiz(lesson=lesson) if quiz_id is None else get_object_or_404(lesson.quizzes, pk=quiz_id)
    if quiz.pk and "delete" in request.POST:
        quiz.delete()
        return redirect("edit-lesson", course_id, lesson_id)
    with locked_for_saving(request, quiz):
        form = QuizForm(request.POST or None, instance=quiz)
        questions = QuestionSet(quiz.questions, request.POST or None)
        if form.is_valid() & questions.is_valid():
            quiz.questions = questions.questions()
            messages.success(request, _saved(mark_again(form.save())))
            if "more" in request.POST:
                return redirect("edit-quiz", course_id, lesson_id, quiz.pk)
            return redirect("edit-lesson", course_id, lesson_id)
    context = {
        "course": lesson.course,
        "lesson": lesson,
        "form": form,
        "questions": questions,
        "has_attempts": quiz.pk and quiz.attempts.exists(),
    }
    return render(request, "assessment/edit_quiz.html", context)


def _saved(changed_results: int) -> str:
    if not changed_results:
        return _("The quiz is saved.")
    return ngettext(
        "The quiz is saved, and %(count)d earlier attempt has a new result.",
        "The quiz is saved, and %(count)d earlier attempts have new results.",
        changed_results,
    ) % {"count": changed_results}
