"""Asks before a form destroys something, or reaches more people than it seems to."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from portal.core.forms.repeats import TOKEN
from portal.core.web import page_of_form

CONFIRMED = "confirmed"


def ask_first(
    request: HttpRequest, action: str, warning: str, affected: Iterable[object] = ()
) -> HttpResponse | None:
    """A page that names the action and sends the same form again, or None once it has."""
    if CONFIRMED in request.POST:
        return None
    context = {
        "action": action,
        "warning": warning,
        "affected": affected,
        "fields": [(name, values) for name, values in request.POST.lists() if name != TOKEN],
        "back": page_of_form(request),
    }
    return render(request, "confirm.html", context)
