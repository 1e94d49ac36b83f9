"""The views of a launch, and the keyset that platforms read."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.models import Role
from portal.accounts.requests import get_or_post
from portal.core.errors import UserError
from portal.core.web import FRAMED_BY, allow, public_address, text_in, whole_numbers
from portal.lti.framing import partition
from portal.lti.keys import own_keyset
from portal.lti.launches import LIFETIME, accept_token, begin_launch, platform_for, redeem_ticket
from portal.lti.members import admit
from portal.lti.views.placing import PLACING

BROWSER, FRAME = "lti-browser", "lti-frame"
"""Cookies that tie a launch's state to the browser that began it, in a window or in a frame."""
PASSED_ON = ("iss", "client_id", "login_hint", "lti_message_hint")


def from_a_platform(view: Callable[[HttpRequest], HttpResponse]) -> Any:
    """Opens a view to requests from other sites.

    The state, the nonce and the signature stand in for a CSRF token.
    """

    @wraps(view)
    def wrapped(request: HttpRequest) -> HttpResponse:
        try:
            response = view(request)
        except UserError as error:
            response = render(request, "lti/refused.html", {"problem": str(error)}, status=400)
        return allow(response, "frame-ancestors", "*")

    return login_not_required(csrf_exempt(never_cache(xframe_options_exempt(wrapped))))


def _browser_mark(request: HttpRequest) -> str:
    mark = request.COOKIES.get(BROWSER) or request.COOKIES.get(FRAME, "")
    return mark if len(mark) == 32 and mark.isascii() and mark.isalnum() else ""


@from_a_platform
@get_or_post
def start(request: HttpRequest) -> HttpResponse:
    """Begins a launch, by sending the browser to the platform to sign in.

    It first sets a cookie and comes back, to learn whether this browser will keep one here.
    """
    asked = request.POST or request.GET
    query = {name: text_in(asked, name, 4000) for name in PASSED_ON if name in asked}
    platform = platform_for(query.get("iss", ""), query.get("client_id", ""))
    if not (mark := _browser_mark(request)):
        again = reverse("lti-start", query=query)
        if "tried" in asked:
            return render(request, "lti/new_window.html", {"address": again})
        response, mark = redirect(f"{again}&tried"), secrets.token_hex(16)
    else:
        launch = begin_launch(platform, mark + secrets.token_hex(16))
        hints = {name: value for name, value in query.items() if name.endswith("_hint")}
        parameters = {
            "scope": "openid",
            "response_type": "id_token",
            "response_mode": "form_post",
            "prompt": "none",
            "client_id": platform.client_id,
            "state": launch.state,
            "nonce": launch.nonce,
            "redirect_uri": public_address(request, "lti-launch"),
            **hints,
        }
        joint = "&" if "?" in platform.authorization_url else "?"
        response = redirect(f"{platform.authorization_url}{joint}{urlencode(parameters)}")
    for name in (BROWSER, FRAME):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(
            name, mark, LIFETIME, path="/lti/", secure=secure, httponly=True, samesite="Lax"
        )
    partition(response.cookies[FRAME])
    return response


@from_a_platform
@require_POST
def launch(request: HttpRequest) -> HttpResponse:
    """Takes the platform's token, and redirects to `finish`.

    A window sends no Lax cookie with another site's POST, so the state is checked there.
    """
    ticket = accept_token(
        text_in(request.POST, "state", 64), text_in(request.POST, "id_token", 100_000)
    )
    return HttpResponseRedirect(reverse("lti-finish", query={"ticket": ticket}), status=303)


@from_a_platform
@require_safe
def finish(request: HttpRequest) -> HttpResponse:
    launch, message = redeem_ticket(text_in(request.GET, "ticket", 64))
    marks = (request.COOKIES.get(name) for name in (BROWSER, FRAME))
    if launch.state[:32] not in marks:
        raise UserError(
            _("This launch began in another browser. Open Ergo from your course again.")
        )
    person, course, role = admit(launch.platform, message)
    if message.return_url and role != Role.TEACHER:
        raise UserError(_("Only a course's teachers can place a resource in it."))
    logout(request)
    login(request, person)
    if (
        request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame")
        or BROWSER not in request.COOKIES
    ):
        request.session[FRAMED_BY] = launch.platform.origin
    if message.return_url:
        request.session[PLACING] = [launch.platform_id, course and course.pk, message]
        return redirect("lti-place")
    if placed := whole_numbers([message.object]):
        return redirect("object", *placed)
    if course is None:
        return redirect("home")
    return redirect("queue" if role == Role.TEACHER else "course", course.pk)


@login_not_required
@require_safe
def keyset(request: HttpRequest) -> HttpResponse:
    return JsonResponse(own_keyset())
