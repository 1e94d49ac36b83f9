"""The home page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller
from portal.recommendations.home_page import home_of
from portal.recommendations.recommendations import device_facts
from portal.recommendations.shown import note_shown


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    lists = home_of(person, device_facts(device_in_use(request)))
    note_shown(person, lists.recommendations)
    return render(request, "pages/home.html", {"home": lists, "notes": lists.notes})
