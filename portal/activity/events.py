"""Every write to the event log."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Max

from portal.accounts.models import User
from portal.activity.clock import corrected_times, current_time
from portal.activity.forgotten import ForgottenHistory
from portal.activity.models import Event
from portal.activity.quota import check_event_quota, spend_event_quota
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.queries import as_columns

# Two reports of one instant merge, and the higher value wins whichever comes first. The merged row
# takes a new id, because that is how a rebuild learns that there is something new.
_UPSERT = """
    INSERT INTO activity_event AS old (student_id, object_id, time, progress, rating, device, uuid)
    {{rows}}
    ON CONFLICT (student_id, time, object_id) DO UPDATE SET
        id = excluded.id,
        progress = CASE WHEN {more_progress} THEN excluded.progress ELSE old.progress END,
        rating = CASE WHEN {higher_rating} THEN excluded.rating ELSE old.rating END,
        device = coalesce(old.device, excluded.device),
        uuid = coalesce(old.uuid, excluded.uuid)
    WHERE {more_progress} OR {higher_rating}
""".format(
    more_progress="excluded.progress > coalesce(old.progress, -1)",
    higher_rating="excluded.rating > coalesce(old.rating, -1)",
)
_ONE_ROW = "VALUES (%s, %s, %s, %s, %s, %s, %s)"
_COLUMNS = """SELECT * FROM unnest(
    %s::bigint[], %s::bigint[], %s::bigint[], %s::float[], %s::float[], %s::smallint[], %s::uuid[]
)"""


class NewEvent(NamedTuple):
    student: int
    object: int
    time: int
    progress: float | None = None
    rating: float | None = None
    device: int | None = None
    uuid: str | None = None


def save_events(events: Sequence[NewEvent]) -> int:
    """Saves the events, and returns how many of them added something new to the log."""
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(_UPSERT.format(rows=_ONE_ROW), events)
            return max(int(cursor.rowcount), 0)
        # One statement may not touch a row twice, so an instant's second report waits for the next.
        instants, saved = grouped((event[:3], event) for event in events).values(), 0
        for turn in zip_longest(*instants):
            cursor.execute(_UPSERT.format(rows=_COLUMNS), as_columns(filter(None, turn)))
            saved += cursor.rowcount
        return saved


def record_now(
    student: User,
    obj: LearningObject,
    progress: float | None = None,
    rating: int | None = None,
    device: int | None = None,
) -> None:
    spend_event_quota(student, 1)
    # After the object's other events, so that a rating holds even if a phone's clock is fast.
    latest = student.events.filter(object=obj).aggregate(time=Max("time"))["time"] or 0
    time = max(current_time(), latest + 1)
    save_events([NewEvent(student.pk, obj.pk, time, progress, rating, device)])


@transaction.atomic
def record_reported(student: User, events: Sequence[NewEvent]) -> list[bool]:
    """Saves a client's events, and says of each whether it was new."""
    # Two copies of a batch may arrive at once, and must take turns.
    User.objects.select_for_update(no_key=True).get(pk=student.pk)
    stored = Event.objects.filter(student=student, uuid__in=[UUID(event.uuid) for event in events])
    seen = {uuid.hex for uuid in stored.values_list("uuid", flat=True) if uuid}
    check_event_quota(student, len({event.uuid for event in events} - seen))
    forgotten, was_new = ForgottenHistory([student.pk]), []
    for event, time in zip(events, corrected_times([event.time for event in events]), strict=True):
        is_known = event.uuid in seen or forgotten.has_event(student.pk, str(event.uuid))
        was_new.append(not is_known and save_events([event._replace(time=time)]) > 0)
        seen.add(str(event.uuid))
    spend_event_quota(student, sum(was_new))
    return was_new


def last_event_id() -> int:
    return Event.objects.aggregate(last=Max("pk"))["last"] or 0
