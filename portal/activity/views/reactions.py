"""The views that rate, finish, bookmark and dismiss an object, and that list bookmarks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller
from portal.activity.bookmarks import bookmark, remove_bookmark
from portal.activity.dismissals import dismiss, undo_dismissal
from portal.activity.events import record_now
from portal.activity.forgetting import mark_unfinished, remove_rating
from portal.activity.forms import ReactionForm
from portal.activity.models import Dismissal
from portal.activity.progress import mark_finished
from portal.catalogue.models import SUMMARY_FIELDS
from portal.core.web import go_back, mistakes_as_messages, page_of
from portal.courses.access import visible_objects
from portal.courses.requests import requested_object

PAGE_SIZE = 24
Reason = Dismissal.Reason
CONSEQUENCES: dict[str, object] = {
    Reason.UNINTERESTING: gettext_lazy("You will see less that is like “%(title)s”."),
    Reason.TOO_HARD: gettext_lazy("Ergo will look for easier steps towards “%(title)s”."),
    Reason.KNOWN: gettext_lazy("Ergo will look for what comes after “%(title)s”."),
}
UNDOING = {"rating": remove_rating, "finished": mark_unfinished}
OTHER_MARKS = {
    "save": bookmark,
    "unsave": remove_bookmark,
    "undo": undo_dismissal,
}


@require_POST
def react(request: HttpRequest, object_id: int) -> HttpResponse:
    """Rates an object or marks it as finished, or takes either back."""
    obj, form = requested_object(request, object_id), ReactionForm(request.POST)
    if not form.is_valid() or not form.has_changed():
        return HttpResponseBadRequest(_("A rating is from 1 to 5."))
    person, device = caller(request), device_in_use(request).logged_kind
    with mistakes_as_messages(request):
        if undo := form.cleaned_data["undo"]:
            UNDOING[undo](person, obj)
        if form.cleaned_data["finished"]:
            mark_finished(person, obj, device)
        if rating := form.cleaned_data["rating"]:
            record_now(person, obj, rating=rating, device=device)
        return redirect(f"{obj.get_absolute_url()}#reaction")
    return redirect(obj)


@require_POST
def mark(request: HttpRequest, object_id: int) -> HttpResponse:
    """Bookmarks or dismisses an object, or takes that back."""
    person, obj = caller(request), requested_object(request, object_id)
    action = request.POST.get("mark", "")
    if action in Reason.values:
        dismiss(person, obj, action)
        # An object's own page names no `next`, and shows the dismissal anyway.
        if "next" in request.POST and action in CONSEQUENCES:
            undo = reverse("mark", args=[obj.pk])  # Where the message's Undo button posts.
            is_personal = person.preferences.is_personal
            effect = CONSEQUENCES[action] if is_personal else _("“%(title)s” is off your lists.")
            messages.info(request, str(effect) % {"title": obj}, extra_tags=undo)
    elif action in OTHER_MARKS:
        OTHER_MARKS[action](person, obj)
    else:
        return HttpResponseBadRequest()
    return go_back(request, obj.get_absolute_url())


@require_safe
def saved(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    objects = visible_objects(person).filter(bookmarks__student=person).only(*SUMMARY_FIELDS)
    page = page_of(request, objects.order_by("-bookmarks__at"), PAGE_SIZE)
    return render(request, "activity/saved.html", {"page": page})
