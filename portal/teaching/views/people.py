from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.models import Role, User
from portal.accounts.people import named_like, reset_password
from portal.accounts.requests import caller
from portal.catalogue.formats.fields import line
from portal.core.errors import UserError
from portal.core.forms.confirming import ask_first
from portal.core.forms.repeats import result_page
from portal.core.web import (
    go_back,
    mistakes_as_messages,
    number_in,
    page_of,
    text_in,
    whole_numbers,
)
from portal.courses import members
from portal.courses.access import class_list, taught_courses
from portal.courses.editing import new_code
from portal.courses.models import Course, Enrolment
from portal.courses.password_resets import resettable
from portal.courses.requests import taught_course
from portal.courses.rosters import NewPassword

PAGE_SIZE = 150
Enrolments = QuerySet[Enrolment]


@require_safe
def people(request: HttpRequest, course_id: int) -> HttpResponse:
    course, query = taught_course(request, course_id), text_in(request.GET, "q")
    enrolments = class_list(course).select_related("student", "group")
    if query:
        enrolments = enrolments.filter(
            Q(student__in=named_like(query)) | Q(group__name__iexact=query)
        )
    colleagues = User.objects.filter(is_active=True).exclude(role=Role.STUDENT)
    context = {
        "course": course,
        "query": query,
        "page": page_of(
            request, enrolments.order_by("student__name", "student__username"), PAGE_SIZE
        ),
        "made": set(course.accounts_made.values_list("pk", flat=True)),
        "groups": course.groups.annotate(size=Count("enrolments")).order_by("name"),
        "colleagues": colleagues.exclude(courses_taught=course).order_by("name", "username"),
        "link": request.build_absolute_uri(reverse("join", query={"code": course.written_code})),
    }
    return render(request, "teaching/people.html", context)


@require_POST
def change_students(request: HttpRequest, course_id: int) -> HttpResponse:
    """Applies the chosen action to the ticked students."""
    course = taught_course(request, course_id)
    ticked = class_list(course).filter(student__in=whole_numbers(request.POST.getlist("student")))
    action = STUDENT_ACTIONS.get(request.POST.get("action", ""))
    if action is None:
        return HttpResponseBadRequest()
    with mistakes_as_messages(request):
        if not ticked.exists():
            raise UserError(_("Tick some students first."))
        if page := action(request, course, ticked.select_related("student")):
            return page
    return go_back(request, reverse("people", args=[course.pk]))


def _move(request: HttpRequest, course: Course, ticked: Enrolments) -> HttpResponse | None:
    members.set_group(course, ticked, line(text_in(request.POST, "group", 60)))
    return None


def _remove(request: HttpRequest, course: Course, ticked: Enrolments) -> HttpResponse | None:
    warning = _("These students will lose their place in the course. Their accounts and work stay.")
    students = [one.student for one in ticked]
    if page := ask_first(request, _("Remove from the course"), warning, students):
        return page
    members.remove_students(caller(request), course, ticked)
    messages.success(request, _("They are removed from the course."))
    return None


def _reset(request: HttpRequest, course: Course, ticked: Enrolments) -> HttpResponse | None:
    teacher = caller(request)
    students = [one.student for one in ticked & resettable(teacher, course)]
    warning = _("They will be signed out everywhere, and need the new password from you.")
    if students and (page := ask_first(request, _("Reset passwords"), warning, students)):
        return page
    with transaction.atomic():
        new_passwords = [
            NewPassword(student, reset_password(teacher, student)) for student in students
        ]
    context = {
        "course": course,
        "new_passwords": new_passwords,
        "others": ticked.count() - len(new_passwords),
    }
    return result_page(render(request, "teaching/passwords.html", context))


STUDENT_ACTIONS = {"group": _move, "remove": _remove, "reset": _reset}


@require_POST
def change_membership(request: HttpRequest, course_id: int) -> HttpResponse:
    """Changes the code, removes a group, or adds or removes a teacher."""
    course = taught_course(request, course_id)
    action = next((act for name, act in MEMBERSHIP_ACTIONS.items() if name in request.POST), None)
    if action is None:
        return HttpResponseBadRequest()
    with mistakes_as_messages(request):
        if page := action(request, course):
            return page
    is_still_theirs = taught_courses(caller(request)).filter(pk=course.pk).exists()
    return redirect("people", course.pk) if is_still_theirs else redirect("home")


def _change_code(request: HttpRequest, course: Course) -> HttpResponse | None:
    is_new = request.POST["code"] == "new"
    action = _("Change it") if is_new else _("Close joining")
    warning = _("The code %(code)s and its link will stop working. Students who have joined stay.")
    if course.code and (
        page := ask_first(request, action, warning % {"code": course.written_code})
    ):
        return page
    course.code = new_code() if is_new else ""
    course.save(update_fields=["code"])
    return None


def _delete_group(request: HttpRequest, course: Course) -> HttpResponse | None:
    group = get_object_or_404(course.groups, pk=number_in(request.POST, "delete_group"))
    warning = _("What you decided for this group will be erased with it.")
    if group.decisions.exists() and (page := ask_first(request, _("Remove"), warning, [group])):
        return page
    members.delete_group(course, group)
    return None


def _add_teacher(request: HttpRequest, course: Course) -> HttpResponse | None:
    staff = User.objects.exclude(role=Role.STUDENT)
    colleague = get_object_or_404(staff, pk=number_in(request.POST, "add_teacher"))
    members.add_teacher(caller(request), course, colleague)
    return None


def _remove_teacher(request: HttpRequest, course: Course) -> HttpResponse | None:
    colleague = get_object_or_404(course.teachers, pk=number_in(request.POST, "remove_teacher"))
    warning = _("This teacher will lose access to the course, until another adds them again.")
    if colleague == caller(request):
        warning = _("You will lose access to the course, until another teacher adds you again.")
    if page := ask_first(request, _("Remove from the course"), warning, [colleague]):
        return page
    members.remove_teacher(caller(request), course, colleague)
    return None


MEMBERSHIP_ACTIONS = {
    "code": _change_code,
    "delete_group": _delete_group,
    "add_teacher": _add_teacher,
    "remove_teacher": _remove_teacher,
}
