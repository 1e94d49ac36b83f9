"""A short rebuild: new counts and some new shortlists, over what was last learned in full."""

from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from agents.deliberation import Agenda
from agents.drafts import keep
from agents.ledger import Ledger
from agents.loading import load_taught
from portal.advice.models import PublishedSnapshot
from portal.advice.rules import current_text
from portal.advice.snapshots import UNREADABLE, is_damaged
from portal.advice.storage import read_arrays
from portal.catalogue.saving import current_revision
from portal.core.models import Job
from recommender.arrays import locate
from recommender.history import Log
from recommender.learning.campus import Campus
from recommender.learning.usage import recounted
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot

MOST_DRIFT = 0.02
"""The share of events that are new, plus that of students who changed, since all was learned."""
LONGEST_UNLEARNED = timedelta(days=7)
FEWEST_EVENTS = 10_000
"""Less is learned in full within seconds."""


class Published(NamedTuple):
    row: PublishedSnapshot
    snapshot: Snapshot
    shortlists: Shortlists
    ledger: Ledger


def last_published() -> Published | None:
    if not (row := PublishedSnapshot.objects.first()) or is_damaged():
        return None
    try:
        return Published(
            row,
            read_arrays(Snapshot, row.tables),
            read_arrays(Shortlists, row.shortlists),
            read_arrays(Ledger, row.ledger),
        )
    except UNREADABLE:
        return None


def setting_digest() -> str:
    """Of all that a snapshot rests on besides students and their events."""
    taught = load_taught()
    setting = (current_revision(), current_text(), taught.starts.tolist(), taught.items.tolist())
    return sha256(repr(setting).encode()).hexdigest()


def catch_up(job: Job, last: Published, campus: Campus, ledger: Ledger, new: Log) -> bool:
    """False if so much is new that everything should be learned again."""
    students = campus.students
    if len(students.log) < FEWEST_EVENTS:
        return False
    changed = ledger.differs_from(last.ledger, students.ids)
    drift = last.row.drift + len(new) / len(students.log) + len(changed) / len(students)
    if drift > MOST_DRIFT or last.row.learned_at < timezone.now() - LONGEST_UNLEARNED:
        return False
    old, rows = last.snapshot, np.union1d(changed, locate(students.ids, new.student)[1])
    usage = recounted(old.usage, students, len(old.catalogue))
    snapshot = Snapshot.of(old.catalogue, old.content, usage, old.community)
    keep(job, replace(snapshot, graph=old.graph), is_draft=False)
    keep(job, last.shortlists.of(np.setdiff1d(students.ids, students.ids[rows])))
    keep(job, Agenda(rows))
    learned_at = last.row.learned_at.isoformat()
    job.result |= {"weights": last.row.weights, "drift": drift, "learned_at": learned_at}
    return True
