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
    """Returns a page that asks the person to confirm the form, or None once they have."""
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
