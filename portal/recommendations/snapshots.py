"""Which snapshot is in use: publishing one, and reading it together with newer objects."""

import logging
from functools import lru_cache
from typing import NamedTuple

from django.db import connection, transaction

from portal.activity.events import last_event_id
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import current_revision
from portal.core.jobs import REBUILD, end_earlier, request_rebuild, unended
from portal.core.models import Job
from portal.recommendations.code_version import code_version
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.object_facts import load_into, object_facts
from portal.recommendations.rules import current_text, program_of
from portal.recommendations.storage import (
    delete_rebuilds,
    is_whole,
    read_arrays,
    read_snapshot,
    stored_rebuilds,
)
from recommender.arguments.program import Program
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot
from recommender.weights import Weights

MAX_NEWER_OBJECTS = 10_000
"""A request reads at most this many objects itself. Any more wait for the rebuild."""
UNREADABLE = (OSError, ValueError, LookupError)
# Every request asks this, so it is one statement and does not pass through the ORM.
_VERSIONS = """SELECT
    (SELECT max(id) FROM advice_publishedsnapshot),
    (SELECT max(number) FROM catalogue_revision),
    (SELECT max(id) FROM advice_ruleset)
"""

logger = logging.getLogger(__name__)


class Engine(NamedTuple):
    """Everything that ranking needs besides the students."""

    snapshot: Snapshot
    shortlists: Shortlists
    """They come from the snapshot's own rebuild, and use its rows."""
    declared: Program
    """The rules, with the weights that their text declares."""
    program: Program
    """The rules, with the learned weights."""
    weights: Weights


def current_engine() -> Engine:
    """Returns the snapshot and the rules in use. Each process caches them until they change."""
    with connection.cursor() as cursor:
        cursor.execute(_VERSIONS)
        snapshot_id, revision, rules_id = cursor.fetchone()
    snapshot, shortlists = _snapshot(snapshot_id, revision)
    return Engine(snapshot, shortlists, *_programs(snapshot_id, rules_id))


@lru_cache(maxsize=1)
def _programs(snapshot_id: int | None, rules_id: int | None) -> tuple[Program, Program, Weights]:
    learned = PublishedSnapshot.objects.values_list("weights", flat=True).first()
    declared, weights = program_of(current_text()), Weights(**learned or {})
    return declared, weights.applied_to(declared), weights


@lru_cache(maxsize=1)
def _snapshot(snapshot_id: int | None, revision: int | None) -> tuple[Snapshot, Shortlists]:
    """Returns the newest snapshot, or a blank one, with the objects added or edited since."""
    snapshot, shortlists, known_revision = Snapshot.blank(), Shortlists(), -1
    if published := PublishedSnapshot.objects.first():
        try:
            snapshot, known_revision = read_snapshot(published.tables), published.revision
            shortlists = read_arrays(Shortlists, published.shortlists)
        except UNREADABLE as error:
            _replace_unreadable(error)
    if known_revision == revision:
        return snapshot, shortlists
    newer = LearningObject.objects.filter(revision__gt=known_revision).order_by("-revision", "pk")
    objects = object_facts(newer[:MAX_NEWER_OBJECTS])
    catalogue = load_into(snapshot.catalogue, objects)
    changed = catalogue.object_ids.rows([obj.id for obj in objects])
    return snapshot.with_catalogue(catalogue, changed), shortlists


def _replace_unreadable(error: Exception) -> None:
    logger.warning("The snapshot is unreadable, so a rebuild is queued: %s", error)
    request_rebuild()


def is_stale() -> bool:
    """Tells whether a rebuild would take in new events, new objects or new code."""
    # A rebuild that failed may have been asked for a change that leaves no other trace.
    if Job.objects.filter(name=REBUILD).values_list("state", flat=True).last() == Job.State.FAILED:
        return True
    published = PublishedSnapshot.objects.defer("weights").first()
    if published and not is_from_this_code(published):
        return True
    seen = (published.last_event_id, published.revision) if published else (0, 0)
    return seen != (last_event_id(), current_revision())


def is_from_this_code(published: PublishedSnapshot) -> bool:
    """Tells whether this code learned the snapshot."""
    return published.setting.startswith(code_version())


def is_damaged() -> bool:
    """Tells whether any file of the snapshot in use is missing or has changed."""
    folders = PublishedSnapshot.objects.values_list("tables", "shortlists", "ledger").first()
    return not all(map(is_whole, folders or ()))


def publish(snapshot: PublishedSnapshot, *, spared: int | None) -> None:
    """Puts a snapshot in use, and ends any rebuild that began before its own.

    Only `spared` stays beside it, since any other may hold what a student has taken back.
    """
    with transaction.atomic():
        snapshot.save()
        end_earlier(REBUILD, snapshot.pk)
        newest = PublishedSnapshot.objects.values_list("pk", flat=True)[0]
        outdated = PublishedSnapshot.objects.filter(pk__lt=newest)
        outdated.exclude(pk=spared if spared and newest == snapshot.pk else 0).delete()
    discard_leftovers()


def discard_leftovers() -> None:
    """Deletes the files of rebuilds that are neither published nor under way."""
    # In this order, any folder whose rebuild has ended since is found among the published.
    stored = stored_rebuilds()
    under_way = set(unended(REBUILD).values_list("pk", flat=True))
    delete_rebuilds(
        stored - under_way - set(PublishedSnapshot.objects.values_list("pk", flat=True))
    )
