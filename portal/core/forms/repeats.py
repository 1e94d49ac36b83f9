"""Makes a form that is sent twice act once, and gives both requests the same answer.

Django writes a different CSRF token into each page that it renders. A POST repeats the page's
previous one if it has the same token, address and values.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from portal.core.models import SentForm
from portal.core.problems import is_api, problem

TOKEN = "csrfmiddlewaretoken"
KEPT_FOR = timedelta(days=1)
LONGEST_WAIT = timedelta(minutes=1)
POLL_SECONDS = 0.05


def result_page(response: HttpResponse) -> HttpResponse:
    """Marks a page that reports a change, so that a repeat gets it too. Redirects need no mark."""
    response.reports_change = True  # type: ignore[attr-defined]
    return response


def act_once(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Answers a repeated form with the first one's answer.

    It goes outside the middleware that sets cookies, so that a repeat gets those as well.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        is_form = request.method == "POST" and not is_api(request)
        if not is_form or len(request.POST.get(TOKEN, "")) != CSRF_TOKEN_LENGTH:
            return get_response(request)
        page, content = _identify(request)
        while True:
            sent, is_first = SentForm.objects.get_or_create(page=page, content=content)
            if is_first:
                return _answer_first(request, sent, get_response)
            if sent.answer:
                return _stored_answer(request, sent) or get_response(request)
            if timezone.now() - sent.at > LONGEST_WAIT:
                return _unfinished(request)
            time.sleep(POLL_SECONDS)

    return middleware


def forget_sent_forms() -> None:
    SentForm.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()


def _digest(purpose: str, *parts: object) -> bytes:
    return salted_hmac(f"sent form {purpose}", json.dumps(parts), algorithm="sha256").digest()


def _identify(request: HttpRequest) -> tuple[str, str]:
    """Returns digests of the page that the form was on, and of what it sent."""
    files = [(name, file.name, file.size) for name, own in request.FILES.lists() for file in own]
    content = _digest("content", request.get_full_path(), sorted(request.POST.lists()), files)
    return _digest("page", request.POST[TOKEN]).hex(), content.hex()


def _cipher(request: HttpRequest) -> Fernet:
    """Makes a cipher from the form's token, which is not stored. Answers may hold passwords."""
    return Fernet(urlsafe_b64encode(_digest("key", request.POST[TOKEN])))


def _answer_first(
    request: HttpRequest, sent: SentForm, get_response: Callable[[HttpRequest], HttpResponse]
) -> HttpResponse:
    response = get_response(request)
    has_acted = response.status_code in (302, 303) or hasattr(response, "reports_change")
    # The work is done, so a failure to note it must not be reported as a failure to do it.
    with suppress(DatabaseError):
        if has_acted:
            # After another action from this page, repeating an earlier one is deliberate.
            SentForm.objects.filter(page=sent.page).exclude(answer="").delete()
            SentForm.objects.filter(pk=sent.pk).update(answer=_encrypted(request, response))
        else:
            sent.delete()
    return response


def _encrypted(request: HttpRequest, response: HttpResponse) -> str:
    name = settings.SESSION_COOKIE_NAME
    session = request.COOKIES.get(name, "")
    answer = {
        # Signing in changes the session, and the repeat may leave before or after that.
        "sessions": [session, cookie.value if (cookie := response.cookies.get(name)) else session],
        "status": response.status_code,
        "headers": dict(response.headers),
        "cookies": {
            name: (cookie.value, dict(cookie)) for name, cookie in response.cookies.items()
        },
        "text": response.text,
    }
    return _cipher(request).encrypt(json.dumps(answer).encode()).decode()


def _stored_answer(request: HttpRequest, sent: SentForm) -> HttpResponse | None:
    """Returns the first answer, or None if it was for another session at a shared computer."""
    answer = json.loads(_cipher(request).decrypt(sent.answer))
    if request.COOKIES.get(settings.SESSION_COOKIE_NAME, "") not in answer["sessions"]:
        return None
    response = HttpResponse(answer["text"], status=answer["status"], headers=answer["headers"])
    for name, (value, attributes) in answer["cookies"].items():
        response.cookies[name] = value
        response.cookies[name].update(attributes)
    return response


def _unfinished(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        detail = _(
            "You have already sent this, and it has not finished. "
            "Check whether it was saved before you try again."
        )
        return problem(request, 409, "unfinished", detail)
