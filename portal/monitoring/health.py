"""Whether each part of the portal is working, for `/healthz` and for Prometheus."""

import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Count
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.events import last_event_id
from portal.catalogue.access import objects_for_teachers
from portal.core.jobs import is_any_running, is_broker_up
from portal.core.models import Job
from portal.recommendations.models import PublishedSnapshot

LONGEST_SILENCE = timedelta(minutes=2)


class Health(NamedTuple):
    database: bool
    broker: bool
    worker: bool
    snapshot_age: int | None
    """The seconds since the last snapshot was published."""


def _last_sweep_file() -> Path:
    return Path(settings.ERGO_HOME, "worker-seen")


def note_worker() -> None:
    _last_sweep_file().touch()


def current_health() -> Health:
    """Checks the database, the broker, the workers and the snapshot's age.

    A worker counts as up if it has lately swept for jobs, or is holding one.
    """
    now, seen = (
        timezone.now(),
        _last_sweep_file().stat().st_mtime if _last_sweep_file().exists() else 0,
    )
    has_swept = time.time() - seen < LONGEST_SILENCE.total_seconds()
    try:
        published = PublishedSnapshot.objects.values_list("published_at", flat=True).first()
        is_busy = is_any_running()
    except DatabaseError:
        return Health(False, is_broker_up(), has_swept, None)
    age = int((now - published).total_seconds()) if published else None
    return Health(True, is_broker_up(), has_swept or is_busy, age)


def metrics_text() -> Iterator[str]:
    """Yields the metrics as lines in Prometheus's text format."""
    *parts, age = current_health()
    learned = PublishedSnapshot.objects.values_list("last_event_id", flat=True).first() or 0
    roles = User.objects.values_list("role").annotate(Count("pk")).order_by()
    states = dict(Job.objects.values_list("state").annotate(Count("pk")).order_by())
    gauges: dict[str, dict[str, int | None]] = {
        "up": {f'{{part="{name}"}}': up for name, up in zip(Health._fields, parts, strict=False)},
        "snapshot_age_seconds": {} if age is None else {"": age},
        "last_event_id": {"": last_event_id()},
        "snapshot_event_id": {"": learned},
        "objects": {"": objects_for_teachers().count()},
        "people": {f'{{role="{role}"}}': count for role, count in roles},
        "jobs": {f'{{state="{state}"}}': states.get(state, 0) for state in Job.State.values},
    }
    for name, values in gauges.items():
        yield f"# TYPE ergo_{name} gauge\n"
        yield from (f"ergo_{name}{labels} {value or 0:d}\n" for labels, value in values.items())
