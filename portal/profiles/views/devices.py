"""The pages where a person corrects or forgets their devices, and revokes apps."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from portal.accounts.devices import corrected, current_device
from portal.accounts.requests import caller, get_or_post
from portal.catalogue.containers import CONTAINERS
from portal.core.forms.confirming import ask_first
from portal.core.web import number_in
from portal.profiles.device_form import DeviceForm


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
        "profiles/devices.html",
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
    return render(request, "profiles/edit_device.html", {"form": form, "device": device})
