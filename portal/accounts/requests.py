"""Tells who sent a request, and which language they prefer."""

from django.conf import settings
from django.http import Http404, HttpRequest
from django.views.decorators.http import require_http_methods
from rest_framework.request import Request

from portal.accounts.models import User

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def caller(request: HttpRequest | Request) -> User:
    """Returns the signed-in person.

    Every view requires sign-in unless it says otherwise, so this is never anonymous.
    """
    assert isinstance(request.user, User)
    return request.user


def interface_language(person: User) -> str | None:
    """Returns the person's preferred language, if Ergo speaks it."""
    language = person.preferences.language
    return language if language in dict(settings.LANGUAGES) else None


def calling_admin(request: HttpRequest | Request) -> User:
    """Returns the signed-in admin. Anyone else gets a 404, as if the page did not exist."""
    if not caller(request).is_admin:
        raise Http404
    return caller(request)


def calling_teacher(request: HttpRequest) -> User:
    if not caller(request).can_teach:
        raise Http404
    return caller(request)
