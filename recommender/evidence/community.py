"""The student's categories, their partitions' favourites, and their trusted peers (ELSA)."""

import numpy as np

from recommender.arrays import Floats, Ints, best_of, log_scale, max_by, spans, sum_by
from recommender.batch import Batch, Vote, once_per_batch
from recommender.history import DEVICES, Relation
from recommender.method import Candidates, Facts, Finding, Method, graded

OBJECTS_PER_PEER = 20
GLOBAL_SHARE = 0.25
"""How far interest on the other devices counts on this one."""


@once_per_batch
def device_in_use(batch: Batch) -> Ints:
    """Returns each student's kind of device: this one if they have used it, else their last."""
    interests, kind = batch.interests, batch.device.kind
    is_used = (kind > 0) & (interests.visits[:, kind] > 0)
    return np.where(is_used, kind, interests.device)


@once_per_batch
def interest_here(batch: Batch) -> Floats:
    """Returns each student's interest in each category, on the device in use."""
    local = batch.interests.local[np.arange(len(batch.students)), device_in_use(batch)]
    return (1 - GLOBAL_SHARE) * local + GLOBAL_SHARE * batch.interests.overall


@once_per_batch
def from_peers(batch: Batch) -> tuple[Ints, Floats, Ints, Floats]:
    """Returns (key, relevance, peer, liking) for what peers liked in their categories."""
    peers, history = batch.snapshot.community.peers, batch.snapshot.usage.history
    seats = (batch.students.learned_ids * DEVICES + device_in_use(batch)).astype(peers.seat.dtype)
    first = peers.seat.searchsorted(seats)
    student, link = spans(first, peers.seat.searchsorted(seats, "right") - first)
    entry, at = history.objects.expand(peers.peer[link], OBJECTS_PER_PEER)
    objects, liking = history.objects.items[at], history.liking[at]
    kept = ((batch.category(objects) == peers.category[link][entry]) & (liking > 0)).nonzero()[0]
    entry, link, liking = entry[kept], link[entry[kept]], liking[kept]
    keys = batch.key(student[entry], objects[kept])
    return keys, peers.value[link] ** 2 * liking, peers.peer[link], liking


@once_per_batch
def from_partitions(batch: Batch) -> tuple[Ints, Floats, Ints]:
    """Returns (key, share, learners) for partitions' favourites in the student's categories."""
    community = batch.snapshot.community
    student, at = community.partitions.expand(batch.students.learned_ids)
    entry, link = community.favourites.lists.expand(community.partitions.items[at])
    student, objects = student[entry], community.favourites.lists.items[link]
    share = community.favourites.value[link] * (
        interest_here(batch)[student, batch.category(objects)] > 0
    )
    return batch.key(student, objects), share, community.favourites.learners[link]


def vote(batch: Batch) -> list[Vote]:
    return [Vote(*from_peers(batch)[:2], 0.4), Vote(*from_partitions(batch)[:2], 0.3)]


def _in_category(candidates: Candidates) -> Finding:
    batch, content = candidates.batch, candidates.snapshot.content
    interest, category = interest_here(batch), batch.category(candidates.object)

    def facts(pair: int) -> Facts:
        if subject := int(content.categories.subjects[category[pair]]):
            return Facts(subject=subject)
        return Facts(cluster=content.clusters.description(category[pair]))

    share = interest[candidates.student, category] / (interest.sum(axis=1) + 1)[candidates.student]
    return Finding(share, facts)


def _trusted_peers(candidates: Candidates) -> Finding:
    keys, relevance, peer, liking = from_peers(candidates.batch)
    entries, pairs = candidates.locate(keys)
    relevance, peer, liking = relevance[entries], peer[entries], liking[entries]

    def facts(pair: int) -> Facts:
        own = pairs == pair
        keenest = own & (liking == liking[own].max())
        return Facts(
            relation=Relation.RATED_WELL if liking[own].max() == 1 else Relation.OPENED,
            learners=int(np.count_nonzero(keenest)),
            peers=tuple(peer[own].tolist()),
        )

    return Finding(log_scale(sum_by(pairs, relevance, len(candidates)), 0.3, 4), facts)


def _partition_favourite(candidates: Candidates) -> Finding:
    keys, share, learners = from_partitions(candidates.batch)
    entries, pairs = candidates.locate(keys)
    share = share[entries]
    return Finding(
        log_scale(max_by(pairs, share, len(candidates)), 0.05, 1),
        lambda pair: Facts(learners=int(learners[entries[best_of(pair, pairs, share)]])),
    )


def find(candidates: Candidates) -> dict[str, Finding]:
    return {
        "in_category": _in_category(candidates),
        "trusted_peers_liked": _trusted_peers(candidates),
        "partition_favourite": _partition_favourite(candidates),
    }


METHOD = Method(
    "devices and trust",
    graded("in_category", "trusted_peers_liked", "partition_favourite"),
    find,
    vote,
    position=12,
)
