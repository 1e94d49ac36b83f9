"""Detects which class of device a browser is on, from its user agent and what it reports."""

from collections.abc import Mapping
from typing import Any

from portal.accounts.models import DeviceKind

PHONE_WIDTH = 600
"""A touch screen whose shorter side is under this many CSS pixels is a phone's."""
KINDS = {
    "desktop": DeviceKind.DESKTOP,
    **dict.fromkeys(("tablet", "smart display"), DeviceKind.TABLET),
    **dict.fromkeys(("smartphone", "phablet", "feature phone"), DeviceKind.PHONE),
    **dict.fromkeys(("portable media player", "wearable"), DeviceKind.PHONE),
    **dict.fromkeys(("tv", "console"), DeviceKind.TV),
}


def read_agent(agent: str, hints: Mapping[str, str]) -> tuple[int, str]:
    """Returns the device's class, or 0, and a name such as "Firefox, Android".

    It is slow, so only workers call it.
    """
    from device_detector import DeviceDetector

    # Given the hint "not mobile" too, it would take every Android tablet for a computer.
    model = {name: value for name, value in hints.items() if name == "Sec-CH-UA-Model"}
    found = DeviceDetector(agent, headers=model).parse()
    if found.is_bot():
        return DeviceKind.BOT, ""
    software = ", ".join(filter(None, (found.client_name(), found.os_name())))
    return KINDS.get(found.device_type(), 0), software[:100]


def classify(
    agent: str, agent_kind: int, hints: Mapping[str, str], probe: Mapping[str, Any]
) -> DeviceKind:
    if '"Tablet"' in hints.get("Sec-CH-UA-Form-Factors", ""):
        return DeviceKind.TABLET
    # An iPad, and any touch device asking for desktop sites, sends a computer's user agent.
    is_handheld = probe.get("touch", 0) > 1 and ("Macintosh" in agent or probe.get("coarse"))
    if agent_kind and not (agent_kind == DeviceKind.DESKTOP and is_handheld):
        return DeviceKind(agent_kind)
    if is_handheld:
        is_small = min(probe.get("width", 0), probe.get("height", 0)) < PHONE_WIDTH
        return DeviceKind.PHONE if is_small else DeviceKind.TABLET
    return DeviceKind.PHONE if hints.get("Sec-CH-UA-Mobile") == "?1" else DeviceKind.DESKTOP
