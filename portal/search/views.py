"""The library page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller
from portal.core.web import number_in, page_of
from portal.recommendations.recommendations import device_facts
from portal.search.facets import NAMES as FACETS
from portal.search.matching import MAX_QUERY_LENGTH
from portal.search.ranking import search

PAGE_SIZE = 24


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "")[:MAX_QUERY_LENGTH]
    start = max(number_in(request.GET, "page") - 1, 0) * PAGE_SIZE
    window, device = slice(start, start + PAGE_SIZE), device_facts(device_in_use(request))
    found = search(caller(request), query, request.GET, window, device)
    context = {
        "query": query,
        "found": found,
        "page": page_of(request, range(found.total), PAGE_SIZE),
        "chosen": {name: request.GET[name] for name in FACETS if request.GET.get(name)},
    }
    return render(request, "search/library.html", context)
