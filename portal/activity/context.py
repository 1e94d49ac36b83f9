from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from portal.accounts.requests import caller


def bookmarks(request: HttpRequest) -> dict[str, object]:
    """For the cards on any page."""
    return {
        "bookmarked": SimpleLazyObject(
            lambda: set(caller(request).bookmarks.values_list("object", flat=True))
        )
    }
