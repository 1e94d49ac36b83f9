"""When returning to a resource without finishing it means that a student is stuck."""

from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from portal.activity.clock import moment_of

DAYS_OF_RETURNING = 3


def keeps_returning(times: Iterable[int], joined: datetime) -> bool:
    """Says whether the events fall on enough of the school's days since the student joined."""
    moments = (moment for moment in map(moment_of, times) if moment >= joined)
    return len(set(map(timezone.localdate, moments))) >= DAYS_OF_RETURNING
