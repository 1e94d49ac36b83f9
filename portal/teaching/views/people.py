from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.models import Role, User
from portal.accounts.people import named_like, reset_password
from portal.accounts.requests import caller
from portal.catalogue.formats.fields import line
from portal.core.web import (
    go_back,
    is_first_time,
    mistakes_as_messages,
    number_in,
    page_of,
    text_in,
    whole_numbers,
)
from portal.courses import members
from portal.courses.access import class_list, resettable, taught_courses
from portal.courses.editing import new_code
from portal.courses.rosters import Slip
from portal.teaching.requests import taught_course

PAGE_SIZE = 150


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
    """Acts on the ticked ones."""
    teacher, course = caller(request), taught_course(request, course_id)
    ticked = class_list(course).filter(student__in=whole_numbers(request.POST.getlist("student")))
    action = request.POST.get("action")
    if action not in ("group", "remove", "reset"):
        return HttpResponseBadRequest()
    with mistakes_as_messages(request):
        if not ticked.exists():
            messages.error(request, _("Tick some students first."))
        elif action == "group":
            members.set_group(course, ticked, line(text_in(request.POST, "group", 60)))
        elif action == "remove":
            members.remove_students(teacher, course, ticked)
        elif is_first_time(request):
            allowed = (ticked & resettable(teacher, course)).select_related("student")
            with transaction.atomic():
                slips = [Slip(one.student, reset_password(teacher, one.student)) for one in allowed]
            context = {"course": course, "slips": slips, "others": ticked.count() - len(slips)}
            return render(request, "teaching/slips.html", context)
    return go_back(request, reverse("people", args=[course.pk]))


@require_POST
def change_membership(request: HttpRequest, course_id: int) -> HttpResponse:
    """The code, the groups and the teachers."""
    teacher, course, asked = caller(request), taught_course(request, course_id), request.POST
    with mistakes_as_messages(request):
        if "code" in asked:
            course.code = new_code() if asked["code"] == "new" else ""
            course.save(update_fields=["code"])
        elif "delete_group" in asked:
            group = get_object_or_404(course.groups, pk=number_in(asked, "delete_group"))
            members.delete_group(course, group)
        elif "add_teacher" in asked:
            staff = User.objects.exclude(role=Role.STUDENT)
            members.add_teacher(
                teacher, course, get_object_or_404(staff, pk=number_in(asked, "add_teacher"))
            )
        else:
            colleague = get_object_or_404(course.teachers, pk=number_in(asked, "remove_teacher"))
            members.remove_teacher(teacher, course, colleague)
    is_still_theirs = taught_courses(teacher).filter(pk=course.pk).exists()
    return redirect("people", course.pk) if is_still_theirs else redirect("home")
