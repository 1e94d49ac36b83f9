"""Adds the site's settings to every template's context."""

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from portal.core.site import site_settings


def site(request: HttpRequest) -> dict[str, object]:
    return {"school": SimpleLazyObject(site_settings)}
