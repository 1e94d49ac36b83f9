"""Which snapshot is in use: publishing one, and reading it together with newer objects."""

import logging
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from django.db import connection, transaction

from portal.activity.events import last_event_id
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import current_revision
from portal.core.jobs import REBUILD, end_earlier, request_rebuild, unended
from portal.core.models import Job
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.object_facts import load_taxonomy, object_facts
from portal.recommendations.rules import current_text, program_of
from portal.recommendations.storage import delete_rebuilds, is_whole, read_arrays, stored_rebuilds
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
    snapshot: Snapshot
    declared: Program
    """With the weights that its text declares."""
    program: Program
    """With the learned weights."""
    weights: Weights


def current_engine() -> Engine:
    with connection.cursor() as cursor:
        cursor.execute(_VERSIONS)
        snapshot_id, revision, rules_id = cursor.fetchone()
    return Engine(_snapshot(snapshot_id, revision), *_programs(snapshot_id, rules_id))


@lru_cache(maxsize=1)
def _programs(snapshot_id: int | None, rules_id: int | None) -> tuple[Program, Program, Weights]:
    learned = PublishedSnapshot.objects.values_list("weights", flat=True).first()
    declared, weights = program_of(current_text()), Weights(**learned or {})
    return declared, weights.applied_to(declared), weights


@lru_cache(maxsize=1)
def _snapshot(snapshot_id: int | None, revision: int | None) -> Snapshot:
    """The newest one, with the objects added or edited since. Without one, those objects alone."""
    snapshot, known_revision = Snapshot.blank(), -1
    if published := PublishedSnapshot.objects.first():
        try:
            snapshot, known_revision = read_arrays(Snapshot, published.tables), published.revision
        except UNREADABLE as error:
            _replace_unreadable(error)
    if known_revision == revision:
        return snapshot
    newer = LearningObject.objects.filter(revision__gt=known_revision).order_by("-revision", "pk")
    objects = object_facts(newer[:MAX_NEWER_OBJECTS])
    catalogue = snapshot.catalogue.updated(objects, load_taxonomy())
    return snapshot.with_catalogue(catalogue, np.array([obj.id for obj in objects], np.int64))


def current_shortlists() -> Shortlists:
    if published := PublishedSnapshot.objects.first():
        try:
            return read_arrays(Shortlists, published.shortlists)
        except UNREADABLE as error:
            _replace_unreadable(error)
    return Shortlists()


def _replace_unreadable(error: Exception) -> None:
    logger.warning("The snapshot is unreadable, so a rebuild is queued: %s", error)
    request_rebuild()


def is_stale() -> bool:
    """A rebuild that failed may have been asked for a change that leaves no other trace."""
    if Job.objects.filter(name=REBUILD).values_list("state", flat=True).last() == Job.State.FAILED:
        return True
    seen = PublishedSnapshot.objects.values_list("last_event_id", "revision").first()
    return (seen or (0, 0)) != (last_event_id(), current_revision())


def is_damaged() -> bool:
    folders = PublishedSnapshot.objects.values_list("tables", "shortlists", "ledger").first()
    return not all(map(is_whole, folders or ()))


def publish(snapshot: PublishedSnapshot, *, spared: int | None) -> None:
    """Of two rebuilds at once, the one that began later is used, and ends the other.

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
    """The files of rebuilds that are neither published nor under way."""
    # In this order, any folder whose rebuild has ended since is found among the published.
    stored = stored_rebuilds()
    under_way = set(unended(REBUILD).values_list("pk", flat=True))
    delete_rebuilds(
        stored - under_way - set(PublishedSnapshot.objects.values_list("pk", flat=True))
    )
