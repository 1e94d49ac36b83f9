"""Events' times, and what to do with one that comes from a clock that is plainly wrong."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from django.utils import timezone

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)
EARLIEST = datetime(2002, 1, 1, tzinfo=UTC)
"""The earliest time that an event may plausibly have.

A device that loses its clock starts again in 1970, 1980, 2000 or 2001.
"""
MOST_AHEAD = timedelta(minutes=1)


def milliseconds(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def moment_of(time: int) -> datetime:
    return EPOCH + time * MILLISECOND


def current_time() -> int:
    return milliseconds(timezone.now())


def plausible_times() -> range:
    return range(milliseconds(EARLIEST), milliseconds(timezone.now() + MOST_AHEAD))


def corrected_times(stated: Sequence[int]) -> list[int]:
    """Returns the times, with each implausible one replaced by now. Those keep their order."""
    plausible, now = plausible_times(), current_time()
    wrong = sorted({time for time in stated if time not in plausible})
    arrivals = {time: now + place for place, time in enumerate(wrong)}
    return [arrivals.get(time, time) for time in stated]
