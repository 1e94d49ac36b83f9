"""Middleware for a signed-in person's language, caching and browser key."""

import re
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control

from portal.accounts.devices import ASKED_HINTS, KEY_COOKIE
from portal.accounts.requests import interface_language

View = Callable[[HttpRequest], HttpResponse]

KEY_LIFETIME = timedelta(days=400)


def personal_pages(get_response: View) -> View:
    """Shows a signed-in person's pages in their language, and keeps them out of caches."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return get_response(request)
        if language := interface_language(request.user):
            translation.activate(language)
        response = get_response(request)
        # Otherwise Back shows a stale list or, on a shared computer, the last student's.
        if "Cache-Control" not in response:
            patch_cache_control(response, no_store=True)
        return response

    return middleware


def known_browsers(get_response: View) -> View:
    """Gives a signed-in person's browser a key, and asks every browser for Client Hints."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_known = re.fullmatch("[0-9a-f]{32}", request.COOKIES.get(KEY_COOKIE, ""))
        key = request.COOKIES[KEY_COOKIE] = is_known[0] if is_known else secrets.token_hex(16)
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response["Accept-CH"] = ASKED_HINTS
        if not is_known and request.user.is_authenticated:
            secure = settings.SESSION_COOKIE_SECURE
            response.set_cookie(
                KEY_COOKIE, key, KEY_LIFETIME, secure=secure, httponly=True, samesite="Lax"
            )
        return response

    return middleware
