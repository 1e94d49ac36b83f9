from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.accounts.requests import caller, get_or_post
from portal.catalogue.models import SUMMARY_FIELDS
from portal.core.forms.confirming import ask_first
from portal.core.forms.merging import OPENED, locked_for_saving
from portal.core.forms.unsaved import keep_unsaved
from portal.core.web import go_back, mistakes_as_messages, number_in, text_in
from portal.courses import editing
from portal.courses.access import visible_objects
from portal.courses.models import Lesson, in_order
from portal.courses.requests import taught_course, taught_lesson
from portal.search.picker import picker_results
from portal.teaching.forms import LessonForm

MOVES = {"up": -1, "down": 1}


@get_or_post
def lessons(request: HttpRequest, course_id: int) -> HttpResponse:
    course = taught_course(request, course_id)
    for name in MOVES.keys() & request.POST.keys():
        editing.move_lesson(course, number_in(request.POST, name), MOVES[name])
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
    lesson = taught_lesson(request, course_id, lesson_id)
    if "delete" in request.POST:
        lesson.delete()
        editing.note_change(lesson.course)
        return redirect("lessons", course_id)
    if _is_search(request):
        _keep_edits(request, lesson)
        return redirect(
            reverse(
                "edit-lesson", args=[course_id, lesson_id], query={"q": text_in(request.POST, "q")}
            )
        )
    if "go" in request.POST:
        return _leave_lesson(request, lesson)
    with locked_for_saving(request, lesson):
        form = LessonForm(request.POST or None, instance=lesson)
        if form.is_valid():
            form.save()
            messages.success(request, _("The lesson is saved."))
            return redirect("edit-lesson", course_id, lesson_id)
    shown = (f"object__{name}" for name in (*SUMMARY_FIELDS, "is_withdrawn"))
    materials = lesson.materials.select_related("object").only("lesson", "position", *shown)
    context = {
        "course": lesson.course,
        "lesson": lesson,
        "form": form,
        "items": in_order([*materials, *lesson.quizzes.defer("questions")]),
        "blocked": set(
            lesson.course.decisions.filter(verdict="block").values_list("object", flat=True)
        ),
        "held": {material.object_id for material in materials},
    }
    return render(request, "teaching/edit_lesson.html", context | picker_results(request))


def _is_search(request: HttpRequest) -> bool:
    """Says whether a browser without scripts sent a search, by its button or by Enter."""
    sent = request.POST
    is_new_query = "q" in sent and sent["q"] != sent.get("searched")
    return sent.get("go") == "search" or ("enter" in sent and is_new_query)


def _keep_edits(request: HttpRequest, lesson: Lesson) -> None:
    """Keeps unsaved text for the editor's next load. Students do not see it yet."""
    if LessonForm(request.POST, instance=lesson).edited_fields():
        keep_unsaved(request, reverse("edit-lesson", args=[lesson.course_id, lesson.pk]))


def _leave_lesson(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    """Goes on to the page that adds a quiz or a resource."""
    _keep_edits(request, lesson)
    if request.POST["go"] == "new-quiz":
        return redirect("new-quiz", lesson.course_id, lesson.pk)
    return redirect(reverse("new-object", query={"lesson": lesson.pk}))


@require_POST
def arrange_materials(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    """Adds, removes or moves one of a lesson's items."""
    lesson = taught_lesson(request, course_id, lesson_id)
    # Htmx replaces only the lists, so the text stays on the page.
    if OPENED in request.POST and "HX-Request" not in request.headers:
        _keep_edits(request, lesson)
    if "add" in request.POST:
        obj = get_object_or_404(visible_objects(caller(request)), pk=number_in(request.POST, "add"))
        with mistakes_as_messages(request):
            editing.add_materials(lesson, [obj])
    elif removed := lesson.materials.filter(pk=number_in(request.POST, "remove")).first():
        warning = _("It will leave this lesson, and the lesson's figures under Progress.")
        if page := ask_first(request, _("Remove"), warning, [removed]):
            return page
        removed.delete()
        editing.note_change(lesson.course)
    for name in MOVES.keys() & request.POST.keys():
        editing.move_item(lesson, request.POST[name], MOVES[name])
    return go_back(request, reverse("edit-lesson", args=[course_id, lesson_id]))
