from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.accounts.devices import in_hand
from portal.accounts.requests import caller
from portal.advice.facets import NAMES as FACETS
from portal.advice.home import home_of
from portal.advice.recommendations import equipment_of
from portal.advice.search import search
from portal.advice.shown import note_shown
from portal.catalogue.matching import MAX_QUERY_LENGTH
from portal.core.web import number_in, page_of

PAGE_SIZE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    lists = home_of(person, equipment_of(in_hand(request)))
    note_shown(person, lists.recommendations)
    return render(request, "advice/home.html", {"home": lists, "notes": lists.notes})


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_QUERY_LENGTH]
    start = max(number_in(request.GET, "page") - 1, 0) * PAGE_SIZE
    window, device = slice(start, start + PAGE_SIZE), equipment_of(in_hand(request))
    found = search(caller(request), query, request.GET, window, device)
    context = {
        "query": query,
        "found": found,
        "page": page_of(request, range(found.total), PAGE_SIZE),
        "chosen": {name: request.GET[name] for name in FACETS if request.GET.get(name)},
    }
    return render(request, "advice/library.html", context)
