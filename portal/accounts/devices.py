"""Remembering a person's devices. A cookie tells one browser from another."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import HttpRequest, QueryDict
from django.utils import timezone

from portal.accounts.device_detection import classify, read_agent
from portal.accounts.models import Device, DeviceKind, User
from portal.accounts.requests import caller
from portal.core.jobs import enqueue, wake
from portal.core.models import Job
from portal.core.web import number_in

IDENTIFY = "identify devices"
KEY_COOKIE = "device"
PROBE_COOKIE = "probe"
"""The cookie in which `static/probe.js` reports what the browser can do."""
LASTING_HINTS = ("Sec-CH-UA-Mobile", "Sec-CH-UA-Model", "Sec-CH-UA-Form-Factors")
ASKED_HINTS = ", ".join((*LASTING_HINTS, "Save-Data", "ECT"))
SLOW_NETWORKS = ("slow-2g", "2g", "3g")
MOST_DEVICES = 20


class DeviceInUse(NamedTuple):
    """A device as it is at this moment, with its owner's corrections."""

    kind: DeviceKind
    unplayable: list[str]
    is_slow: bool

    @property
    def logged_kind(self) -> int | None:
        """The kind to store in an event. The event log knows only desktops, tablets and phones."""
        return {DeviceKind.TV: DeviceKind.DESKTOP, DeviceKind.BOT: None}.get(self.kind, self.kind)


def detected(device: Device) -> DeviceInUse:
    kind = classify(device.agent, device.agent_kind, device.hints, device.probe)
    return DeviceInUse(kind, device.probe.get("unplayable", []), bool(device.probe.get("slow")))


def corrected(device: Device, *, seems_slow: bool = False) -> DeviceInUse:
    guess = detected(device)
    return DeviceInUse(
        DeviceKind(device.chosen_kind or guess.kind),
        guess.unplayable if device.chosen_unplayable is None else device.chosen_unplayable,
        (guess.is_slow or seems_slow) if device.saves_data is None else device.saves_data,
    )


def correct_device(
    device: Device,
    kind: int | None = None,
    unplayable: list[str] | None = None,
    is_slow: bool | None = None,
) -> None:
    """Saves the owner's corrections to a device. None leaves that property to detection."""
    device.chosen_kind, device.chosen_unplayable, device.saves_data = kind, unplayable, is_slow
    device.save(update_fields=["chosen_kind", "chosen_unplayable", "saves_data"])


def seems_slow(headers: Mapping[str, str]) -> bool:
    return headers.get("Save-Data") == "on" or headers.get("ECT") in SLOW_NETWORKS


def device_in_use(request: HttpRequest) -> DeviceInUse:
    return corrected(current_device(request), seems_slow=seems_slow(request.headers))


def current_device(request: HttpRequest) -> Device:
    key, probe = request.COOKIES[KEY_COOKIE], request.COOKIES.get(PROBE_COOKIE, "")
    return device_with_key(caller(request), key, request.headers, probe)


def device_with_key(person: User, key: str, headers: Mapping[str, str], probe: str = "") -> Device:
    """Finds or adds the person's device with this key, and updates it from the request.

    It writes only if the device is new, says something new, or was not seen today.
    """
    device = person.devices.filter(key=key).first() or _add_device(person, key)
    hints = {name: headers[name][:100] for name in LASTING_HINTS if name in headers}
    reported = {
        "agent": headers.get("User-Agent", "")[:500],
        "hints": device.hints | hints,
        "probe": _read_probe(probe) or device.probe,
        "seen_on": timezone.localdate(),
    }
    changes = {name: value for name, value in reported.items() if value != getattr(device, name)}
    if changes.keys() & {"agent", "hints"}:
        changes["is_identified"] = False
    if changes:
        person.devices.filter(pk=device.pk).update(**changes)
        vars(device).update(changes)
    if "is_identified" in changes:
        wake([enqueue(IDENTIFY).pk])
    return device


def _add_device(person: User, key: str) -> Device:
    oldest = person.devices.order_by("-seen_on", "-pk")[MOST_DEVICES - 1 :]
    person.devices.filter(pk__in=list(oldest.values_list("pk", flat=True))).delete()
    return person.devices.get_or_create(key=key)[0]


def _read_probe(cookie: str) -> dict[str, Any]:
    if not 0 < len(cookie) < 500:
        return {}
    reported = QueryDict(cookie)
    numbers = ("width", "height", "touch", "coarse", "slow")
    unplayable = re.findall("[a-z0-9]+", str(reported.get("unplayable", "")))
    return {name: number_in(reported, name) for name in numbers} | {"unplayable": unplayable}


def identify_devices(job: Job) -> None:
    waiting = Device.objects.filter(is_identified=False)
    for device in list(waiting):
        kind, software = read_agent(device.agent, device.hints)
        waiting.filter(pk=device.pk, agent=device.agent, hints=device.hints).update(
            agent_kind=kind, software=software, is_identified=True
        )
