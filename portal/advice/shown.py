"""Which peers' suggestions were shown, for trust. Buffered, so that reading a list is no write."""

import logging
from collections.abc import Iterable
from datetime import timedelta
from threading import Lock, Timer

import numpy as np
from django.db import DatabaseError, connection
from django.utils import timezone

from portal.accounts.models import User
from portal.advice.models import ShownSuggestion
from portal.advice.recommendations import Recommendation
from recommender.tables.community import Suggestions

FLUSH_SECONDS = 5
MOST_BUFFERED = 50_000
KEPT = timedelta(days=180)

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
    buffer.add({(student.pk, peer, advice.object.pk) for advice in shown for peer in advice.peers})


def flush() -> None:
    entries = buffer.drain()
    # An account may have gone since the snapshot named it.
    named = {person for student, peer, _ in entries for person in (student, peer)}
    people = User.objects.only("pk").in_bulk(named)
    rows = (
        ShownSuggestion(student_id=student, peer_id=peer, object_id=obj)
        for student, peer, obj in entries
        if student in people and peer in people
    )
    ShownSuggestion.objects.bulk_create(rows, batch_size=2000, ignore_conflicts=True)


def _flush_in_background() -> None:
    try:
        flush()
    except DatabaseError as error:
        logger.warning("Some shown suggestions were not recorded: %s", error)
    finally:
        connection.close()


def load_suggestions() -> Suggestions:
    rows = ShownSuggestion.objects.values_list("student", "peer", "object")
    return Suggestions(*np.array(rows, np.int32).reshape(-1, 3).T)


def forget_old_suggestions() -> None:
    ShownSuggestion.objects.filter(shown_at__lt=timezone.now() - KEPT).delete()
