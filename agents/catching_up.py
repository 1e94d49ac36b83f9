"""A short rebuild: new counts and some new shortlists, over what was last learned in full."""

from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from agents.deliberation import Agenda
from agents.drafts import keep
from agents.ledger import Ledger
from agents.loading import load_taught
from portal.catalogue.saving import current_revision
from portal.core.models import Job
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.rules import current_text
from portal.recommendations.snapshots import UNREADABLE, is_damaged
from portal.recommendations.storage import read_arrays
from recommender.arrays import locate
from recommender.history import Log
from recommender.learning.campus import recounted_snapshot
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot
from recommender.students import Students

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


def is_alike(last: Published, agent: Job) -> bool:
    """Whether this agent's rebuild may build on what `last` learned."""
    assert agent.parent is not None
    is_full = agent.parent.arguments.get("full")
    return last.row.setting == agent.parent.result["setting"] and not is_full


def catch_up(
    job: Job, last: Published, students: Students, ledger: Ledger, new: Log
) -> dict[str, object]:
    """What to publish it with, or nothing if so much is new that all should be learned again."""
    if len(students.log) < FEWEST_EVENTS:
        return {}
    changed = ledger.differs_from(last.ledger, students.ids)
    drift = last.row.drift + len(new) / len(students.log) + len(changed) / len(students)
    if drift > MOST_DRIFT or last.row.learned_at < timezone.now() - LONGEST_UNLEARNED:
        return {}
    rows = np.union1d(changed, locate(students.ids, new.student)[1])
    counted = students.within(last.snapshot.catalogue)
    keep(job, recounted_snapshot(last.snapshot, counted), is_draft=False)
    keep(job, last.shortlists.of(np.setdiff1d(students.ids, students.ids[rows])))
    keep(job, Agenda(rows))
    learned_at = last.row.learned_at.isoformat()
    return {"weights": last.row.weights, "drift": drift, "learned_at": learned_at}
