"""An event from a clock that is plainly wrong counts from when it arrived."""

from datetime import timedelta
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.utils import timezone

from portal.activity.events import NewEvent, save_events
from portal.activity.models import Event
from portal.activity.xapi.saving import take_statements
from tests.builders import add_object, api_client, ergo
from tests.portal.activity.test_xapi import statement

TOMORROW = (timezone.now() + timedelta(hours=20)).isoformat()
SOUND = 1772359200000


def now():
    return int(timezone.now().timestamp() * 1000)


@pytest.fixture(params=["api", "table", "xapi"])
def send(request, student, table):
    """Takes each object's identifier with its time. Sending the same again uses the same ids."""
    objects = {name: add_object(name).pk for name in "abc"}
    ids = {name: str(uuid4()) for name in objects}

    def by_api(times):
        events = [{"id": ids[name], "object": objects[name], "time": times[name]} for name in times]
        api_client(student).post("/api/v1/events/", events, "application/json")

    def by_table(times):
        rows = "".join(f"student,{name},{time}\n" * 2 for name, time in times.items())
        ergo("import_activity", table(f"student,object,time\n{rows}"))

    def by_xapi(times):
        take_statements([statement("played", n, id=ids[n], timestamp=times[n]) for n in times])

    return {"api": by_api, "table": by_table, "xapi": by_xapi}[request.param]


@pytest.mark.parametrize("wrong", ["1970-01-01T00:00:09Z", "2000-01-01T00:10:00Z", TOMORROW])
def test_a_wrong_time_is_taken_as_now_and_only_once(send, wrong):
    before = now()
    for _again in range(2):
        send({"a": wrong, "b": "2026-03-01T10:00:00Z"})
    sound, corrected = Event.objects.order_by("time").values_list("time", flat=True)
    assert sound == SOUND
    assert before <= corrected <= now()


def test_events_from_a_wrong_clock_keep_their_order(send):
    send({"a": "1970-01-03T00:00:00Z", "b": "1970-01-01T00:00:00Z", "c": "1970-01-02T00:00:00Z"})
    assert (
        "".join(Event.objects.order_by("time").values_list("object__identifier", flat=True))
        == "bca"
    )


def test_an_upgrade_moves_stored_wrong_times_to_about_when_they_arrived(student, table):
    obj = add_object("a")
    save_events(
        [NewEvent(student.pk, obj.pk, time, rating=5) for time in (SOUND, 0, 3786912000000)]
    )
    import_module("portal.activity.migrations.0004_plausible_times").correct_times(apps, None)
    ergo(
        "import_activity", table("student,object,time\nstudent,a,1970-01-01\nstudent,a,2090-01-01")
    )
    stored = Event.objects.order_by("time").values_list("time", "rating")
    assert list(stored) == [(SOUND, 5), (SOUND + 1, 5), (SOUND + 2, 5)]
