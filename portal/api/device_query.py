"""The device that a call is for: what the client declares, over what was detected at sign-in."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from portal.accounts.device_detection import PHONE_WIDTH
from portal.accounts.devices import DeviceInUse, corrected, seems_slow
from portal.accounts.models import DeviceKind, Token
from portal.activity.models import DEVICE_NAMES
from portal.api.base import Serializer
from portal.catalogue.containers import CONTAINERS, container_of
from portal.recommendations.recommendations import device_facts
from recommender.batch import DeviceFacts

SLOW_KILOBITS = 1500
TABLET_WIDTH = 1100


class DeviceQuery(Serializer):
    device = serializers.ChoiceField(list(DEVICE_NAMES), required=False)
    screen = serializers.RegexField(
        r"^[0-9]{1,5}x[0-9]{1,5}$", required=False, help_text="In CSS pixels, such as 360x740."
    )
    formats = serializers.CharField(
        max_length=1000,
        required=False,
        help_text=f"All that it plays, with commas: media types, or {', '.join(CONTAINERS)}.",
    )
    bandwidth = serializers.IntegerField(
        min_value=0, required=False, help_text=f"In kbit/s. Under {SLOW_KILOBITS} is slow."
    )

    def validate_formats(self, text: str) -> list[str]:
        """Returns the formats that the device does not play."""
        named = {container_of(name) or name for name in map(str.strip, text.lower().split(","))}
        return [name for name in CONTAINERS if name not in named]


def _kind_of_screen(screen: str) -> DeviceKind:
    width, height = map(int, screen.split("x"))
    if min(width, height) < PHONE_WIDTH:
        return DeviceKind.PHONE
    return DeviceKind.TABLET if width <= max(height, TABLET_WIDTH) else DeviceKind.DESKTOP


def declared(asked: dict[str, Any]) -> dict[str, Any]:
    """Converts what a client declared about its device to fields of `DeviceInUse`."""
    found: dict[str, Any] = {}
    if "device" in asked or "screen" in asked:
        found["kind"] = DeviceKind(
            DEVICE_NAMES.get(asked.get("device", "")) or _kind_of_screen(asked["screen"])
        )
    if "formats" in asked:
        found["unplayable"] = asked["formats"]
    if "bandwidth" in asked:
        found["is_slow"] = asked["bandwidth"] < SLOW_KILOBITS
    return found


def requested_device(request: Request, asked: dict[str, Any]) -> DeviceFacts:
    assert isinstance(request.auth, Token)
    device, is_slow = request.auth.device, seems_slow(request.headers)
    # The event log has no kind for a robot, which is as good as unknown.
    known = (
        corrected(device, seems_slow=is_slow)
        if device
        else DeviceInUse(DeviceKind.BOT, [], is_slow)
    )
    return device_facts(known._replace(**declared(asked)))
