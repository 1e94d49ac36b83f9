"""The small search box on pages where someone picks an object."""

from typing import Any

from django.http import HttpRequest

from portal.accounts.requests import caller
from portal.advice.search import search
from portal.core.web import text_in

MATCHES = 10


def sought(request: HttpRequest) -> dict[str, Any]:
    """The `query`, and its first `matches`."""
    query = text_in(request.GET, "q")
    found = search(caller(request), query, {}, slice(MATCHES)).results if query else []
    return {"query": query, "matches": [result.object for result in found]}
