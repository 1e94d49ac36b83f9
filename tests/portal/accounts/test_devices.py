import csv

import pytest
from django.test import Client

from portal.accounts.device_detection import classify, read_agent
from portal.accounts.models import DeviceKind
from tests.builders import add_object, browser_of, set_profile, work

MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) "
MAC += "Version/17.4 Safari/605.1.15"
CHROME = "Mozilla/5.0 ({}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/126.0.0.0 {}Safari/537.36"
ANDROID_PHONE = CHROME.format("Linux; Android 10; K", "Mobile ")
ANDROID_TABLET = CHROME.format("Linux; Android 10; K", "")
BIG_TOUCH = "width=820&height=1180&touch=5"


def visit(student, agent="", probe="", **headers):
    client = Client(headers={"User-Agent": agent, **headers})
    client.force_login(student)
    client.cookies["probe"] = probe
    return client


@pytest.mark.parametrize(
    ("agent", "probe", "hints", "kind"),
    [
        (MAC, "width=1440&height=900&touch=0", {}, DeviceKind.DESKTOP),
        (MAC, BIG_TOUCH, {}, DeviceKind.TABLET),
        (MAC, "width=390&height=844&touch=5", {}, DeviceKind.PHONE),
        (ANDROID_PHONE, "", {}, DeviceKind.PHONE),
        (ANDROID_TABLET, "", {"Sec-CH-UA-Mobile": "?0"}, DeviceKind.TABLET),
        (ANDROID_PHONE, "", {"Sec-CH-UA-Model": '"SM-T510"'}, DeviceKind.TABLET),
        (CHROME.format("X11; Linux x86_64", ""), f"{BIG_TOUCH}&coarse=1", {}, DeviceKind.TABLET),
        (CHROME.format("Windows NT 10.0; Win64; x64", ""), BIG_TOUCH, {}, DeviceKind.DESKTOP),
        ("", "width=x&touch=-1&unplayable=<b>", {"Sec-CH-UA-Mobile": "?1"}, DeviceKind.PHONE),
    ],
)
def test_the_class_of_a_device_reaches_the_log(student, agent, probe, hints, kind):
    client, lesson = visit(student, agent, probe, **hints), add_object("lesson", text="Hello")
    client.get("/")
    work()
    client.get(lesson.get_absolute_url())
    assert student.events.get().device == kind
    assert student.devices.count() == 1


@pytest.mark.one_database
def test_published_user_agents(shared):
    """The test cases of Matomo's Device Detector, whose rules Ergo uses."""
    with (shared / "formats/useragents/useragents.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    right = sum(
        classify(agent := row["user_agent"], read_agent(agent, {})[0], {}, {}).name.lower()
        == row["expected_class"].removeprefix("smart")
        for row in rows
    )
    assert right / len(rows) >= 0.97


def for_you(client):
    return [
        recommendation.object.identifier
        for recommendation in client.get("/").context["home"].for_you
    ]


def test_what_it_cannot_play_is_withheld_with_a_note_until_corrected(student):
    for number in range(40):
        add_object(f"a clip {number:02}", "Maths", format="video/webm")
    add_object("text", "Maths", format="text/html")
    set_profile(student, ["Maths"])
    client = visit(student, probe="unplayable=webm.flash")
    assert for_you(client) == ["text"]
    assert "10 suggestions are withheld" in client.get("/").text
    assert client.get("/library/").context["found"].total == 41
    assert "withheld" not in browser_of(student).get("/").text

    device = student.devices.earliest("pk")
    client.post(f"/profile/devices/{device.pk}/", {"kind": 2, "plays": ["webm"]})
    assert len(for_you(client)) == 10
    assert client.get("/profile/devices/").context["rows"][0][1].kind == DeviceKind.TABLET


@pytest.mark.parametrize("slowness", [{"Save-Data": "on"}, {"ECT": "2g"}, {"probe": "slow=1"}])
def test_heavy_objects_rank_lower_on_a_slow_connection(student, slowness):
    for name, size in (("a film", 300_000_000), ("b video", None), ("c clip", 900_000)):
        add_object(name, "Maths", format="video", size=size)
    set_profile(student, ["Maths"])
    assert for_you(visit(student)) == ["a film", "b video", "c clip"]
    assert for_you(visit(student, **slowness)) == ["c clip", "b video", "a film"]


def test_a_person_has_at_most_twenty_devices(student):
    for _ in range(22):
        browser_of(student).get("/profile/devices/")
    assert student.devices.count() == 20
