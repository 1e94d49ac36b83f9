"""Which snapshot is in use: publishing one, and reading it together with newer objects."""

import logging
from functools import lru_cache

from portal.activity.events import last_event_id
from portal.advice.facts import with_objects
from portal.advice.models import PublishedSnapshot
from portal.advice.storage import delete_rebuilds, read_arrays, stored_rebuilds
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import current_revision
from portal.core.jobs import REBUILD, request_rebuild
from portal.core.models import Job
from recommender.shortlists import Shortlists
from recommender.snapshot import Snapshot

SNAPSHOTS_KEPT = 2
MAX_NEWER_OBJECTS = 10_000
"""A request reads at most this many objects itself. Any more wait for the rebuild."""
UNREADABLE = (OSError, ValueError, EOFError)

logger = logging.getLogger(__name__)


def current_snapshot() -> Snapshot:
    """The newest one, with the objects added or edited since. Without one, those objects alone."""
    published = PublishedSnapshot.objects.values_list("tables", "revision").first()
    return _snapshot(published, current_revision())


@lru_cache(maxsize=1)
def _snapshot(published: tuple[str, int] | None, revision: int) -> Snapshot:
    snapshot, known_revision = Snapshot.blank(), -1
    if published:
        try:
            snapshot, known_revision = read_arrays(Snapshot, published[0]), published[1]
        except UNREADABLE as error:
            _replace_unreadable(error)
    if known_revision == revision:
        return snapshot
    newer = LearningObject.objects.filter(revision__gt=known_revision).order_by("-revision", "pk")
    return snapshot.with_catalogue(with_objects(snapshot.catalogue, newer[:MAX_NEWER_OBJECTS]))


def current_shortlists() -> Shortlists:
    if published := PublishedSnapshot.objects.first():
        try:
            return read_arrays(Shortlists, published.shortlists)
        except UNREADABLE as error:
            _replace_unreadable(error)
    return Shortlists.merged([])


def _replace_unreadable(error: Exception) -> None:
    logger.warning("The snapshot is unreadable, so a rebuild is queued: %s", error)
    request_rebuild()


def is_stale() -> bool:
    seen = PublishedSnapshot.objects.values_list("last_event_id", "revision").first()
    return (seen or (0, 0)) != (last_event_id(), current_revision())


def publish(snapshot: PublishedSnapshot) -> None:
    """Of two rebuilds at once, the one that began later is used, whichever ends first."""
    # In this order, any folder whose rebuild has ended since is found among the published.
    stored = stored_rebuilds()
    ended = (Job.State.DONE, Job.State.FAILED)
    under_way = set(
        Job.objects.filter(name=REBUILD).exclude(state__in=ended).values_list("pk", flat=True)
    )
    snapshot.save()
    kept = list(PublishedSnapshot.objects.values_list("pk", flat=True)[:SNAPSHOTS_KEPT])
    PublishedSnapshot.objects.filter(pk__lt=min(kept)).delete()
    delete_rebuilds(stored - under_way - set(kept))
