"""The page where a student joins a course."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from portal.accounts.devices import current_device
from portal.accounts.requests import caller, get_or_post
from portal.core.forms.expired import sign_in_first
from portal.core.site import site_settings
from portal.core.web import mistakes_as_messages, text_in
from portal.courses.forms import JoinForm, SignUpForm
from portal.courses.members import join_course


@login_not_required
@get_or_post
def join(request: HttpRequest) -> HttpResponse:
    """Enrols a student by a course's code, and first makes their account if they have none."""
    is_new = not request.user.is_authenticated
    was_signed_in = request.method == "POST" and "username" not in request.POST
    if is_new and (was_signed_in or not site_settings().allows_sign_up):
        return sign_in_first(request)
    data = request.POST if request.method == "POST" else None
    form = (SignUpForm if is_new else JoinForm)(
        data, initial={"code": text_in(request.GET, "code")}
    )
    if isinstance(form, SignUpForm) and (newcomer := form.sign_up()):
        login(request, newcomer)
        current_device(request)  # Others' wrong passwords cannot lock a known browser out.
    if form.is_valid():
        student, course = caller(request), form.cleaned_data["code"]
        with mistakes_as_messages(request):
            join_course(student, course)
            messages.success(request, _("You have joined “%(course)s”.") % {"course": course})
            return redirect(course if hasattr(student, "profile") else "welcome")
    return render(request, "courses/join.html", {"form": form})
