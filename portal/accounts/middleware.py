from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_cache_control

from portal.accounts.requests import interface_language

View = Callable[[HttpRequest], HttpResponse]


def personal_pages(get_response: View) -> View:
    """A signed-in person's pages are in their language, and are kept by no cache."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.user.is_authenticated:
            return get_response(request)
        if language := interface_language(request.user):
            translation.activate(language)
        response = get_response(request)
        # Otherwise Back shows a stale list or, on a shared computer, the last student's.
        patch_cache_control(response, no_store=True)
        return response

    return middleware
