"""Keeps what a person typed but could not save, and puts it back when they return to the page."""

import re
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from portal.core.forms.refilling import Fields, refill
from portal.core.forms.repeats import TOKEN
from portal.core.web import page_of_form

UNSAVED = "unsaved forms"
MOST_KEPT = 5
AUTHOR_COOKIE = "author"
"""Who last used this browser. It outlasts their session, so that only they get their text back."""
AUTHOR_LIFETIME = timedelta(days=60)
FIELD_ERROR = re.compile(r'<ul class="errorlist[^"]*"(?: id="([\w-]+)")?')


def keep_unsaved(request: HttpRequest, page: str = "") -> bool:
    """Keeps the POST's values, less passwords, for the page that sent it. False if it cannot."""
    author = _last_author(request)
    if not author or TOKEN not in request.POST:
        return False
    form: dict[str, Any] = {"author": author, "action": request.path, "fields": _fields(request)}
    form["had_file"] = bool(request.FILES)
    path = urlsplit(page or page_of_form(request)).path
    others = [item for item in request.session.get(UNSAVED, {}).items() if item[0] != path]
    request.session[UNSAVED] = dict([*others, (path, form)][-MOST_KEPT:])
    return True


def typed_sentences(request: HttpRequest) -> list[str]:
    """Returns what was typed into a form that cannot be shown again, for the person to copy."""
    return _sentences(_fields(request))


def restore_unsaved(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Fills in a form with the values kept for it, and says at the top if a page is not saved."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not is_page or not request.user.is_authenticated:
            return response
        author = str(request.user.pk)
        if _last_author(request) != author:
            response.set_signed_cookie(
                AUTHOR_COOKIE,
                author,
                max_age=AUTHOR_LIFETIME,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        kept = request.session.get(UNSAVED, {})
        is_shown = response.status_code in (200, 404) and "HX-Request" not in request.headers
        if request.method == "GET" and is_shown and (form := kept.pop(request.path, None)):
            request.session.modified = True
            if form["author"] == author:
                response.content = _restored(response.text, request, form)
        elif request.method == "POST" and (error := FIELD_ERROR.search(response.text)):
            response.content = _with_notice(response.text, "parts/refused.html", target=error[1])
        return response

    return middleware


def _last_author(request: HttpRequest) -> str | None:
    return request.get_signed_cookie(AUTHOR_COOKIE, None)


def _fields(request: HttpRequest) -> Fields:
    fields = request.POST.lists()
    return {name: values for name, values in fields if name != TOKEN and "password" not in name}


def _sentences(fields: Fields) -> list[str]:
    return [value for values in fields.values() for value in values if len(value.split()) > 1]


def _restored(page: str, request: HttpRequest, form: dict[str, Any]) -> str:
    filled = refill(page, request.path, form["action"], form["fields"])
    typed = () if filled else _sentences(form["fields"])
    return _with_notice(
        filled or page,
        "parts/unsaved.html",
        is_filled=bool(filled),
        had_file=form["had_file"],
        typed=typed,
    )


def _with_notice(page: str, template: str, **context: Any) -> str:
    notice = render_to_string(template, context)
    return page.replace('<div id="notices">', f'<div id="notices">{notice}', 1)
