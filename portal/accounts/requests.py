"""Who is asking, and in which language."""

from django.conf import settings
from django.http import Http404, HttpRequest
from django.views.decorators.http import require_http_methods
from rest_framework.request import Request

from portal.accounts.models import User

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def caller(request: HttpRequest | Request) -> User:
    """Every view requires sign-in unless it says otherwise, so this is never anonymous."""
    assert isinstance(request.user, User)
    return request.user


def interface_language(person: User) -> str | None:
    """The person's preferred language, if Ergo speaks it."""
    language = person.preferences.language
    return language if language in dict(settings.LANGUAGES) else None


def calling_admin(request: HttpRequest | Request) -> User:
    """To anyone else, an admin's page does not exist."""
    if not caller(request).is_admin:
        raise Http404
    return caller(request)


def calling_teacher(request: HttpRequest) -> User:
    if not caller(request).can_teach:
        raise Http404
    return caller(request)
