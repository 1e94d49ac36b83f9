"""A person's devices, history and dismissals, each of which they can correct."""

from typing import Any

from django.contrib import messages
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.accounts.devices import corrected, current_device
from portal.accounts.requests import caller, get_or_post
from portal.activity.device_form import DeviceForm
from portal.activity.forgetting import forget_history
from portal.activity.progress import standings
from portal.catalogue.containers import CONTAINERS
from portal.catalogue.models import LearningObject
from portal.core.forms.confirming import ask_first
from portal.core.web import go_back, number_in, page_of
from portal.courses.access import visible_objects

PAGE_SIZE = 30


@get_or_post
def devices(request: HttpRequest) -> HttpResponse:
    person, here = caller(request), current_device(request)
    if request.method == "POST":
        if "revoke" in request.POST:
            chosen: QuerySet[Any] = person.tokens.filter(pk=number_in(request.POST, "revoke"))
            action, warning = _("Revoke"), _("This app will have to sign in again.")
        else:
            chosen = person.devices.filter(pk=number_in(request.POST, "forget"))
            action, warning = _("Forget"), _("Your corrections to this device will be erased.")
        if chosen and (page := ask_first(request, action, warning, chosen)):
            return page
        chosen.delete()
        return redirect("devices")
    rows = [
        (device, now, [one.label for name, one in CONTAINERS.items() if name in now.unplayable])
        for device in sorted(person.devices.order_by("-seen_on"), key=lambda one: one != here)
        if (now := corrected(device))
    ]
    return render(
        request,
        "activity/devices.html",
        {"rows": rows, "here": here, "tokens": person.tokens.order_by("pk")},
    )


@get_or_post
def edit_device(request: HttpRequest, device_id: int) -> HttpResponse:
    device = get_object_or_404(caller(request).devices, pk=device_id)
    form = DeviceForm(device, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, _("The device is saved."))
        return redirect("devices")
    return render(request, "activity/edit_device.html", {"form": form, "device": device})


@get_or_post
def history(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    if request.method == "POST":
        if "everything" in request.POST:
            forget_history(person)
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
    objects, progress = visible_objects(person).only("title").in_bulk(ids), standings(person, ids)
    rows = [(pk, objects.get(pk), progress[pk]) for pk in ids if pk in progress]
    return render(request, "activity/history.html", {"page": page, "rows": rows})


@get_or_post
def dismissals(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    if request.method == "POST":
        person.dismissals.filter(pk=number_in(request.POST, "undo")).delete()
        return go_back(request, reverse("dismissals"))
    page = page_of(request, person.dismissals.all(), PAGE_SIZE)
    objects = visible_objects(person).only("title").in_bulk([one.object_id for one in page])
    rows = [(one, objects.get(one.object_id)) for one in page]
    return render(request, "activity/dismissals.html", {"page": page, "rows": rows})
