"""Answers a form whose session, CSRF token or subject is gone, without losing what was typed."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path, reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from portal.core.forms.unsaved import keep_unsaved, typed_sentences
from portal.core.problems import is_api, not_found
from portal.core.web import page_of_form


class SignInRequired(LoginRequiredMiddleware):
    """Sends people to sign in, and afterwards to the page that they were on."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if request.path == reverse("logout"):
            return redirect("login")
        return sign_in_first(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Leads from an address that only takes forms to the nearest page above it."""
        if response.status_code != 405 or request.method != "GET" or is_api(request):
            return response
        path = request.path
        while not is_valid_path(path := path.rstrip("/").rpartition("/")[0] + "/"):
            continue
        return redirect(path)


def sign_in_first(request: HttpRequest) -> HttpResponse:
    """Keeps what was typed, and leads through signing in back to the page that it was on."""
    is_from_page = request.method == "POST" or "HX-Request" in request.headers
    if request.method == "POST" and keep_unsaved(request):
        messages.error(request, _("You were signed out, so that is not saved yet."))
    page = page_of_form(request) if is_from_page else request.get_full_path()
    return _go_to(request, redirect_to_login(page).url)


def expired_token(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Leads back to a form whose token is out of date, as after signing in from another tab."""
    # For any other reason, such as a foreign origin, a fresh token would not help.
    if "incorrect" not in reason or not keep_unsaved(request):
        return render(request, "403_csrf.html", {"typed": typed_sentences(request)}, status=403)
    if not request.user.is_authenticated:
        messages.error(request, _("That page was out of date. Please try again."))
    return _go_to(request, page_of_form(request))


def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answers 404, and shows what was typed into the form of something since deleted."""
    if request.method != "POST" or is_api(request):
        return not_found(request, exception)
    return render(request, "404.html", {"typed": typed_sentences(request)}, status=404)


def _go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Redirects the whole page. Htmx would put a plain redirect's page inside this one."""
    is_htmx = "HX-Request" in request.headers
    return HttpResponseClientRedirect(address) if is_htmx else redirect(address)
