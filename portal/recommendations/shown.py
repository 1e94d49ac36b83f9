"""Records which peers' suggestions were shown, for trust.

They are buffered, so that reading a list writes nothing.
"""

import logging
from collections.abc import Iterable
from datetime import timedelta
from threading import Lock, Timer

import numpy as np
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from portal.accounts.models import User
from portal.core.grouping import chunks
from portal.core.queries import as_array
from portal.recommendations.models import ShownSuggestion
from portal.recommendations.recommendations import Recommendation
from recommender.tables.community import Suggestions

FLUSH_SECONDS = 5
MOST_BUFFERED = 50_000
KEPT = timedelta(days=180)
_INSERT = """INSERT INTO advice_shownsuggestion (student_id, peer_id, object_id, shown_at)
    VALUES (%s, %s, %s, %s) ON CONFLICT DO NOTHING"""

logger = logging.getLogger(__name__)


class _Buffer:
    def __init__(self) -> None:
        self.lock = Lock()
        self.entries: set[tuple[int, int, int]] = set()
        self.timer: Timer | None = None

    def add(self, entries: set[tuple[int, int, int]]) -> None:
        with self.lock:
            if len(self.entries) < MOST_BUFFERED:
                self.entries |= entries
            if self.entries and self.timer is None:
                self.timer = Timer(FLUSH_SECONDS, _flush_in_background)
                self.timer.daemon = True
                self.timer.start()

    def drain(self) -> set[tuple[int, int, int]]:
        with self.lock:
            if self.timer:
                self.timer.cancel()
            entries, self.entries, self.timer = self.entries, set(), None
        return entries


buffer = _Buffer()


def note_shown(student: User, shown: Iterable[Recommendation]) -> None:
    buffer.add(
        {
            (student.pk, peer, recommendation.object.pk)
            for recommendation in shown
            for peer in recommendation.peers
        }
    )


def flush() -> None:
    entries = buffer.drain()
    # An account may have gone since the snapshot named it.
    named = {person for student, peer, _ in entries for person in (student, peer)}
    accounts = User.objects.values_list("pk", flat=True)
    people = {pk for ids in chunks(named, 5000) for pk in accounts.filter(pk__in=ids)}
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    rows = [(*entry, now) for entry in entries if entry[0] in people and entry[1] in people]
    # Not through the ORM, which would hold up this process's requests for a tenth of a second.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.executemany(_INSERT, rows)


def _flush_in_background() -> None:
    try:
        flush()
    except DatabaseError as error:
        logger.warning("Some shown suggestions were not recorded: %s", error)
    finally:
        connection.close()


def load_suggestions() -> Suggestions:
    rows = ShownSuggestion.objects.values_list("student", "peer", "object")
    return Suggestions(*as_array(rows, 3, np.int32).T)


def forget_old_suggestions() -> None:
    ShownSuggestion.objects.filter(shown_at__lt=timezone.now() - KEPT).delete()
