from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.accounts.requests import caller, calling_teacher, get_or_post
from portal.core.errors import UserError
from portal.core.forms.merging import locked_for_saving
from portal.core.forms.repeats import result_page
from portal.core.report import Report
from portal.core.uploads import as_temporary_file, without_folder
from portal.core.web import mistakes_as_messages
from portal.courses import editing
from portal.courses.models import Course
from portal.courses.requests import taught_course
from portal.teaching.cartridge_import import import_cartridge
from portal.teaching.forms import CourseForm, FileForm


@get_or_post
def new_course(request: HttpRequest) -> HttpResponse:
    teacher = calling_teacher(request)
    form = CourseForm(request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            fields = dict(form.cleaned_data)
            subjects, trusted = fields.pop("subjects"), fields.pop("trusted")
            course = editing.create_course(teacher, **fields)
            course.subjects.set(subjects)
            course.trusted.set(trusted)
        return redirect("lessons", course.pk)
    return render(request, "teaching/new_course.html", {"form": form})


@get_or_post
def import_course(request: HttpRequest) -> HttpResponse:
    teacher, report = calling_teacher(request), Report()
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    if form.is_valid():
        try:
            with as_temporary_file(form.cleaned_data["file"]) as path:
                course = import_cartridge(teacher, path, report)
        except UserError as error:
            form.add_error("file", str(error))
        else:
            problems = [without_folder(line, path) for line in report.lines()]
            context = {"course": course, "problems": problems}
            return result_page(render(request, "teaching/imported.html", context))
    return render(request, "teaching/import_course.html", {"form": form})


@get_or_post
def course_settings(request: HttpRequest, course_id: int) -> HttpResponse:
    course = taught_course(request, course_id)
    with locked_for_saving(request, course):
        form = CourseForm(request.POST or None, instance=course)
        if form.is_valid():
            editing.note_change(form.save())
            messages.success(request, _("The course is saved."))
            return redirect("course-settings", course_id)
    context = {"course": taught_course(request, course_id), "form": form}
    return render(request, "teaching/settings.html", context)


@require_POST
def change_course(request: HttpRequest, course_id: int) -> HttpResponse:
    """Publishes, withdraws, archives, copies or deletes the course."""
    teacher, course = caller(request), taught_course(request, course_id)
    action = request.POST.get("action", "")
    if action in Course.State.values:
        editing.set_state(teacher, course, Course.State(action))
        return redirect(
            "people" if action == Course.State.PUBLISHED else "course-settings", course.pk
        )
    if action == "copy":
        return redirect("course-settings", editing.copy_course(teacher, course).pk)
    if action != "delete":
        return HttpResponseBadRequest()
    with mistakes_as_messages(request):
        editing.delete_course(teacher, course)
        messages.success(request, _("The course is deleted."))
    return redirect("home")
