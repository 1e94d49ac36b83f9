"""Small things that many views do."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from portal.core.errors import UserError

FRAMED_BY = "framed_by"
"""In a session: the platform in whose frame it lives."""
FORMS_REMEMBERED = 10


def whole_numbers(texts: Iterable[str]) -> list[int]:
    """Those of the texts that could be ids."""
    return [int(text) for text in texts if text.isascii() and text.isdecimal() and len(text) < 10]


def number_in(query: Any, name: str) -> int:
    """0 if the parameter is absent or no id."""
    return next(iter(whole_numbers(query.getlist(name))), 0)


def text_in(query: Any, name: str, length: int = 200) -> str:
    return str(query.get(name, ""))[:length].replace("\0", "").strip()


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """To the page that the form names in `next`, if it is one of ours."""
    address = request.POST.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return redirect(address if is_ours and address.isprintable() else otherwise)


@contextmanager
def mistakes_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        messages.error(request, str(error))


def is_first_time(request: HttpRequest) -> bool:
    """False, with a message, for a form that is sent again. Each has a token of its own."""
    token, used = request.POST.get("csrfmiddlewaretoken"), request.session.get("used forms", [])
    if token and token in used:
        messages.error(request, _("That was already done, so nothing was changed this time."))
        return False
    request.session["used forms"] = [token, *used][:FORMS_REMEMBERED]
    return True


def allow(response: HttpResponse, directive: str, *sources: str) -> HttpResponse:
    """Sets one directive of this response's security policy, as django-csp's decorator would."""
    response._csp_replace = {directive: sources, **getattr(response, "_csp_replace", {})}  # type: ignore[attr-defined]
    return response


def public_address(request: HttpRequest, name: str) -> str:
    """As other systems reach it."""
    return urljoin(settings.ERGO_URL or request.build_absolute_uri("/"), reverse(name))
