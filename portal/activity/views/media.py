"""Serves an object's link, file, pages and captions, and records how far a student has got."""

from contextlib import suppress

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller, get_or_post
from portal.activity.events import record_now
from portal.activity.forms import ProgressForm
from portal.activity.players import file_response, has_file
from portal.activity.progress import record_progress
from portal.catalogue.documents import MOST_PAGES, page_picture
from portal.catalogue.models import LearningObject
from portal.core.limits import LimitError
from portal.courses.requests import requested_object

kept_by_the_browser = cache_control(private=True, max_age=3600)


def note_opening(request: HttpRequest, obj: LearningObject) -> None:
    """Records an opening, unless a browser is prefetching or another site embeds the address."""
    is_visit = request.headers.get("Sec-Fetch-Dest", "document") in ("document", "iframe")
    is_meant = "Sec-Purpose" not in request.headers and "HX-Request" not in request.headers
    if request.method == "GET" and is_visit and is_meant:
        with suppress(LimitError):  # Past the day's quota, the object still opens.
            record_now(caller(request), obj, device=device_in_use(request).logged_kind)


@get_or_post
def open_object(request: HttpRequest, object_id: int) -> HttpResponse:
    """Records an opening, and redirects to the object's file or link.

    A POST only records it, for a page whose new tab would not be signed in.
    """
    obj = requested_object(request, object_id)
    if not obj.url and not has_file(obj):
        raise Http404
    if request.method == "POST":
        record_now(caller(request), obj, device=device_in_use(request).logged_kind)
        return HttpResponse(status=204)
    note_opening(request, obj)
    return redirect("file", obj.pk) if has_file(obj) else redirect(obj.url)


@require_safe
@kept_by_the_browser
def file(request: HttpRequest, object_id: int) -> HttpResponse:
    return file_response(request, requested_object(request, object_id))


@require_safe
@kept_by_the_browser
def document_page(request: HttpRequest, object_id: int, number: int) -> HttpResponse:
    obj = requested_object(request, object_id)
    if not (has_file(obj) and 0 < number <= MOST_PAGES):
        raise Http404
    if picture := page_picture(obj.file.path, number):
        return HttpResponse(picture, "image/webp", headers={"Content-Encoding": "identity"})
    raise Http404


@require_safe
def captions(request: HttpRequest, object_id: int, language: str) -> HttpResponse:
    caption = get_object_or_404(requested_object(request, object_id).captions, language=language)
    return HttpResponse(caption.text, "text/vtt; charset=utf-8")


@require_POST
def progress(request: HttpRequest, object_id: int) -> HttpResponse:
    obj, form = requested_object(request, object_id), ProgressForm(request.POST)
    if not form.is_valid():
        return HttpResponseBadRequest()
    record_progress(
        caller(request), obj, **form.cleaned_data, device=device_in_use(request).logged_kind
    )
    return HttpResponse(status=204)
