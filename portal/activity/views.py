import filetype
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.requests import caller, get_or_post, interface_language
from portal.activity.events import record_now
from portal.activity.forms import ProfileForm, ReactionForm
from portal.catalogue.access import visible_objects
from portal.catalogue.models import LearningObject


def note_opening(request: HttpRequest, obj: LearningObject) -> None:
    """Unless a browser is only fetching ahead, or another site has embedded the address."""
    is_visit = request.headers.get("Sec-Fetch-Dest", "document") == "document"
    if request.method == "GET" and is_visit and "Sec-Purpose" not in request.headers:
        record_now(caller(request), obj)


@require_safe
def open_object(request: HttpRequest, object_id: int) -> HttpResponse | FileResponse:
    obj = get_object_or_404(visible_objects(caller(request)), pk=object_id)
    if not obj.url and not (obj.file and obj.file.storage.exists(obj.file.name or "")):
        raise Http404
    note_opening(request, obj)
    if not obj.file:
        return redirect(obj.url)
    # By its bytes again, since an import could have changed the format on record.
    media_type = filetype.guess_mime(obj.file.path) or "application/octet-stream"
    response = FileResponse(obj.file.open("rb"), content_type=media_type)
    response["Content-Encoding"] = "identity"  # Media are compressed already.
    return response


@require_POST
def react(request: HttpRequest, object_id: int) -> HttpResponse:
    """Rates an object, or marks it as finished."""
    person = caller(request)
    obj = get_object_or_404(visible_objects(person), pk=object_id)
    form = ReactionForm(request.POST)
    if not form.is_valid() or not form.has_changed():
        return HttpResponseBadRequest(_("A rating is from 1 to 5."))
    progress = 1.0 if form.cleaned_data["finished"] else None
    record_now(person, obj, progress, form.cleaned_data["rating"])
    return redirect(f"{obj.get_absolute_url()}#reaction")


@get_or_post
def profile(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    form = ProfileForm(person, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        language = interface_language(person) or translation.get_language_from_request(request)
        with translation.override(language):
            messages.success(request, _("Your profile is saved, and your list follows it."))
        return redirect("home")
    return render(request, "activity/profile.html", {"form": form})
