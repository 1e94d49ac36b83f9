"""Helpers that many views share: reading parameters, paging, redirecting and messages."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from portal.core.errors import UserError

FRAMED_BY = "framed_by"
"""The session key that holds the origin of the platform in whose frame the session lives."""


def whole_numbers(texts: Iterable[str]) -> list[int]:
    """Returns, as numbers, those of the texts that could be ids."""
    return [int(text) for text in texts if text.isascii() and text.isdecimal() and len(text) < 10]


def number_in(query: Any, name: str) -> int:
    """Returns a parameter as a number, or 0 if it is absent or could not be an id."""
    return next(iter(whole_numbers(query.getlist(name))), 0)


def text_in(query: Any, name: str, length: int = 200) -> str:
    return str(query.get(name, ""))[:length].replace("\0", "").strip()


def page_of(request: HttpRequest, rows: Any, size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def _is_own_page(address: str) -> bool:
    is_local = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return is_local and address.isprintable()


def go_back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """Redirects to the form's `next` if that is one of our pages, and else to `otherwise`."""
    address = request.POST.get("next", "")
    return redirect(address if _is_own_page(address) else otherwise)


def page_of_form(request: HttpRequest) -> str:
    """Returns the address of the page that sent this request or, if unknown, the request's own."""
    sender = request.headers.get("Referer", "")
    if url_has_allowed_host_and_scheme(sender, request.get_host()):
        sender = urlsplit(sender)._replace(scheme="", netloc="").geturl()
    known = filter(_is_own_page, (sender, request.POST.get("next", "")))
    return next(known, request.get_full_path())


@contextmanager
def mistakes_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        messages.error(request, str(error))


def allow(response: HttpResponse, directive: str, *sources: str) -> HttpResponse:
    """Sets one directive of this response's content security policy. The first call wins."""
    response.policy_changes = {directive: sources, **getattr(response, "policy_changes", {})}  # type: ignore[attr-defined]
    return response


def public_address(request: HttpRequest, name: str) -> str:
    """Returns the absolute address of a named route, as other systems reach it."""
    return urljoin(settings.ERGO_URL or request.build_absolute_uri("/"), reverse(name))
