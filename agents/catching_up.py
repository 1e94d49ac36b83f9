"""A short rebuild: new counts and some new shortlists, over what was last learned in full."""

from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from django.utils import timezone

from agents.deliberation import StudentsToRank
from agents.inputs import RebuildInputs
from agents.loading import taught_ids
from agents.state import Mode, Rebuild, RebuildState
from portal.catalogue.saving import current_revision
from portal.recommendations.code_version import code_version
from portal.recommendations.id_mapping import with_students
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.rules import current_text
from portal.recommendations.snapshots import UNREADABLE, is_damaged, is_from_this_code
from portal.recommendations.storage import read_arrays
from recommender.history import Log
from recommender.learning.registry import recounted_snapshot
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot
from recommender.students import Students
from recommender.weights import Weights

MOST_DRIFT = 0.02
"""The share of events that are new, plus that of students who changed, since all was learned."""
LONGEST_UNLEARNED = timedelta(days=7)
FEWEST_EVENTS = 10_000
"""A shorter log is always learned in full, which takes only seconds."""


class Published(NamedTuple):
    row: PublishedSnapshot
    snapshot: Snapshot
    shortlists: Shortlists
    inputs: RebuildInputs


def last_published() -> Published | None:
    """Returns the snapshot in use, unless it is damaged or other code learned it."""
    row = PublishedSnapshot.objects.first()
    if not row or not is_from_this_code(row) or is_damaged():
        return None
    try:
        return Published(
            row,
            read_arrays(Snapshot, row.tables),
            read_arrays(Shortlists, row.shortlists),
            read_arrays(RebuildInputs, row.ledger),
        )
    except UNREADABLE:
        return None


def setting_digest() -> str:
    """Returns the code's version, followed by a digest of the catalogue, rules and lessons."""
    setting = (current_revision(), current_text(), taught_ids())
    return code_version() + sha256(repr(setting).encode()).hexdigest()[:48]


def may_build_on(last: Published, state: RebuildState) -> bool:
    """Tells whether a rebuild may keep what the last one learned."""
    return last.row.setting == state.setting and not state.is_full


def catch_up(
    rebuild: Rebuild, last: Published, students: Students, inputs: RebuildInputs, new: Log
) -> None:
    """Brings the last snapshot up to date, unless so much is new that all should be learned."""
    if len(students.log) < FEWEST_EVENTS:
        return
    changed = inputs.changed_since(last.inputs)
    drift = last.row.drift + len(new) / len(students.log) + len(changed) / len(students)
    if drift > MOST_DRIFT or last.row.learned_at < timezone.now() - LONGEST_UNLEARNED:
        return
    outdated = np.union1d(changed, np.intersect1d(students.ids, new.student))
    snapshot, counted = with_students(last.snapshot, students)
    rebuild.store(recounted_snapshot(snapshot, counted.within(snapshot.catalogue)), is_draft=False)
    outdated = np.sort(snapshot.student_ids.rows(outdated))
    rebuild.store(last.shortlists.of(np.setdiff1d(counted.ids, outdated)))
    rebuild.store(StudentsToRank(outdated))
    state = rebuild.state
    state.mode, state.drift, state.weights = Mode.CATCH_UP, drift, Weights(**last.row.weights)
    state.learned_at = last.row.learned_at.isoformat()
