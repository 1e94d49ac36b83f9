"""The small search box on pages where someone picks an object."""

import re
from typing import Any

from django.http import HttpRequest

from portal.accounts.requests import caller
from portal.core.web import text_in
from portal.search.ranking import search

MATCHES = 10
LEAD_IN = re.compile(
    r"(?i)^.*\b(learn|study|understand|aprender|estudiar|entender)( about| sobre)? "
)
"""Matches the words before the topic, as in "I want to learn about tides"."""


def picker_results(request: HttpRequest) -> dict[str, Any]:
    """Returns the template context of the search box: the `query`, and its first `matches`."""
    query = text_in(request.GET, "q")
    found = search(caller(request), query, {}, slice(MATCHES)).results if query else []
    if not found and (topic := LEAD_IN.sub("", query)) not in ("", query):
        found = search(caller(request), topic, {}, slice(MATCHES)).results
    return {"query": query, "matches": [result.object for result in found]}
