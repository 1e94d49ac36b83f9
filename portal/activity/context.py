"""Adds the person's bookmarks to every template's context."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from portal.accounts.requests import caller


def bookmarks(request: HttpRequest) -> dict[str, object]:
    """Gives templates the ids of the person's bookmarked objects, for the cards on any page."""
    return {
        "bookmarked": SimpleLazyObject(
            lambda: set(caller(request).bookmarks.values_list("object", flat=True))
        )
    }
