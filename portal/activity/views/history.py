"""The page where a student reads their history, and forgets some or all of it."""

from django.contrib import messages
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.accounts.requests import caller, get_or_post
from portal.activity.forgetting import forget_history
from portal.activity.progress import progress_by_object
from portal.catalogue.models import LearningObject
from portal.core.forms.confirming import ask_first
from portal.core.web import go_back, number_in, page_of
from portal.courses.access import visible_objects

PAGE_SIZE = 30


@get_or_post
def history(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    if request.method == "POST":
        if "everything" in request.POST:
            forget_history(person)
            messages.success(
                request, _("Your history is forgotten, and no longer shapes your lists.")
            )
        elif obj := LearningObject.objects.filter(pk=number_in(request.POST, "forget")).first():
            warning = _("Your rating and your progress with it will be erased for good.")
            named = visible_objects(person).filter(pk=obj.pk)
            if question := ask_first(request, _("Forget"), warning, named):
                return question
            forget_history(person, obj)
            messages.success(request, _("It is forgotten, and no longer shapes your lists."))
        return go_back(request, reverse("history"))
    opened = person.events.values("object").annotate(last=Max("time")).order_by("-last", "object")
    page = page_of(request, opened, PAGE_SIZE)
    ids = [row["object"] for row in page]
    objects, progress = (
        visible_objects(person).only("title").in_bulk(ids),
        progress_by_object(person, ids),
    )
    rows = [(pk, objects.get(pk), progress[pk]) for pk in ids if pk in progress]
    return render(request, "activity/history.html", {"page": page, "rows": rows})
