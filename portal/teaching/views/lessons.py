from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.accounts.requests import caller, get_or_post
from portal.activity.attempts import mark_again
from portal.advice.seeking import sought
from portal.catalogue.models import SUMMARY_FIELDS
from portal.core.web import go_back, mistakes_as_messages, number_in
from portal.courses import editing
from portal.courses.access import visible_objects
from portal.courses.models import Lesson, Quiz
from portal.teaching.forms import LessonForm, QuestionForm, QuestionSet, QuizForm
from portal.teaching.requests import taught_course

MOVES = {"up": -1, "down": 1}


def _lesson(request: HttpRequest, course_id: int, lesson_id: int) -> Lesson:
    return get_object_or_404(taught_course(request, course_id).lessons, pk=lesson_id)


@get_or_post
def lessons(request: HttpRequest, course_id: int) -> HttpResponse:
    course = taught_course(request, course_id)
    for name in MOVES.keys() & request.POST.keys():
        editing.move(course.lessons.all(), number_in(request.POST, name), MOVES[name])
        return redirect("lessons", course.pk)
    form = LessonForm(request.POST or None)
    if form.is_valid():
        with mistakes_as_messages(request):
            return redirect(
                "edit-lesson", course.pk, editing.add_lesson(course, **form.cleaned_data).pk
            )
    listed = course.lessons.defer("text").annotate(
        resources=Count("materials", distinct=True), quiz_count=Count("quizzes", distinct=True)
    )
    context = {"course": course, "lessons": listed.order_by("position", "pk"), "form": form}
    return render(request, "teaching/lessons.html", context)


@get_or_post
def edit_lesson(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    lesson = _lesson(request, course_id, lesson_id)
    if "delete" in request.POST:
        lesson.delete()
        editing.note_change(lesson.course)
        return redirect("lessons", course_id)
    form = LessonForm(request.POST or None, instance=lesson)
    if form.is_valid():
        form.save()
        messages.success(request, _("The lesson is saved."))
        return redirect("edit-lesson", course_id, lesson_id)
    shown = (f"object__{name}" for name in (*SUMMARY_FIELDS, "is_withdrawn"))
    materials = lesson.materials.select_related("object").only("lesson", *shown)
    context = {
        "course": lesson.course,
        "lesson": lesson,
        "form": form,
        "materials": materials,
        "blocked": set(
            lesson.course.decisions.filter(verdict="block").values_list("object", flat=True)
        ),
        "held": {material.object_id for material in materials},
    }
    return render(request, "teaching/edit_lesson.html", context | sought(request))


@require_POST
def arrange_materials(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    lesson = _lesson(request, course_id, lesson_id)
    if "add" in request.POST:
        obj = get_object_or_404(visible_objects(caller(request)), pk=number_in(request.POST, "add"))
        with mistakes_as_messages(request):
            editing.add_materials(lesson, [obj])
    elif lesson.materials.filter(pk=number_in(request.POST, "remove")).delete()[0]:
        editing.note_change(lesson.course)
    for name in MOVES.keys() & request.POST.keys():
        editing.move(lesson.materials.all(), number_in(request.POST, name), MOVES[name])
    return go_back(request, reverse("edit-lesson", args=[course_id, lesson_id]))


@get_or_post
def edit_quiz(
    request: HttpRequest, course_id: int, lesson_id: int, quiz_id: int | None = None
) -> HttpResponse:
    lesson = _lesson(request, course_id, lesson_id)
    quiz = Quiz(lesson=lesson) if quiz_id is None else get_object_or_404(lesson.quizzes, pk=quiz_id)
    if quiz.pk and "delete" in request.POST:
        quiz.delete()
        return redirect("edit-lesson", course_id, lesson_id)
    form = QuizForm(request.POST or None, instance=quiz)
    written = list(map(QuestionForm.written, quiz.questions))
    questions = QuestionSet(request.POST) if request.POST else QuestionSet(initial=written)
    if form.is_valid() & questions.is_valid():
        quiz.questions = questions.questions()
        with transaction.atomic():
            mark_again(form.save())
        messages.success(request, _("The quiz is saved."))
        if "more" in request.POST:
            return redirect("edit-quiz", course_id, lesson_id, quiz.pk)
        return redirect("edit-lesson", course_id, lesson_id)
    context = {"course": lesson.course, "lesson": lesson, "form": form, "questions": questions}
    return render(request, "teaching/edit_quiz.html", context)
