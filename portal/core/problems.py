"""Answers errors that no view handles: with a page for people, and with JSON for the API."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views import defaults

from portal.core.errors import is_disk_full


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/v1/")


def problem(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if is_api(request):
        errors = [{"code": code, "detail": detail, "attr": None}]
        kind = "server_error" if status >= 500 else "client_error"
        return JsonResponse({"type": kind, "errors": errors}, status=status)
    # Without the request, since the fault may lie in the database or the session.
    context = {"detail": detail, "LANGUAGE_CODE": get_language()}
    return HttpResponse(render_to_string("problem.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 400, "bad_request", _("The request was malformed or too large."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_api(request):
        return problem(request, 404, "not_found", _("Not found."))
    return defaults.page_not_found(request, exception)


def disk_full(request: HttpRequest) -> HttpResponse:
    detail = _("The server's disk is full, so this was not saved. Please tell your admin.")
    return problem(request, 507, "disk_full", detail)


def server_error(request: HttpRequest) -> HttpResponse:
    if (error := sys.exception()) and is_disk_full(error):
        return disk_full(request)
    return problem(request, 500, "error", _("The fault is ours. Please try again in a moment."))
