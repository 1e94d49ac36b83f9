"""Deep linking: a teacher picks an object, and the platform is told of it."""

import secrets
import time
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from portal.accounts.requests import caller, get_or_post
from portal.catalogue.access import objects_for_students
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility
from portal.core.forms.repeats import result_page
from portal.core.web import allow, mistakes_as_messages, number_in, public_address
from portal.courses.access import taught_courses
from portal.courses.decisions import Scope, decide
from portal.lti.keys import sign
from portal.lti.launches import CLAIM, DEEP_LINKING, Message
from portal.lti.models import Platform
from portal.search.picker import picker_results

PLACING = "placing"
SECONDS_VALID = 600


@get_or_post
def place(request: HttpRequest) -> HttpResponse:
    if PLACING not in request.session:
        raise Http404
    platform_id, course_id, fields = request.session[PLACING]
    platform, message = (
        get_object_or_404(Platform, pk=platform_id, is_enabled=True),
        Message(*fields),
    )
    course = get_object_or_404(taught_courses(caller(request)), pk=course_id)
    if request.method == "POST":
        with mistakes_as_messages(request):
            items = []
            if "object" in request.POST:
                obj = get_object_or_404(
                    objects_for_students(), pk=number_in(request.POST, "object")
                )
                decide(caller(request), Scope(course), "approve", [obj])
                items.append(_item(request, obj.title, obj))
            elif "course" in request.POST:
                items.append(_item(request, "Ergo"))
            context = {"address": message.return_url, "token": _answer(platform, message, items)}
            # The platform's own redirects count as the form's target too.
            response = allow(render(request, "lti/placed.html", context), "form-action", "*")
            return result_page(response)
    found = picker_results(request)
    found["matches"] = [obj for obj in found["matches"] if obj.visibility == Visibility.EVERYONE]
    return render(request, "lti/place.html", {"course": course, **found})


def _item(request: HttpRequest, title: str, obj: LearningObject | None = None) -> dict[str, Any]:
    item = {
        "type": "ltiResourceLink",
        "title": title[:250],
        "url": public_address(request, "lti-launch"),
    }
    return item | (
        {"text": obj.description[:1000], "custom": {"object": str(obj.pk)}} if obj else {}
    )


def _answer(platform: Platform, message: Message, items: list[dict[str, Any]]) -> str:
    now = int(time.time())
    claims = {
        "iss": platform.client_id,
        "aud": platform.issuer,
        "iat": now,
        "exp": now + SECONDS_VALID,
        "nonce": secrets.token_urlsafe(16),
        f"{CLAIM}message_type": "LtiDeepLinkingResponse",
        f"{CLAIM}version": "1.3.0",
        f"{CLAIM}deployment_id": message.deployment,
        f"{DEEP_LINKING}content_items": items,
    }
    return sign(claims | ({f"{DEEP_LINKING}data": message.data} if message.data else {}))
