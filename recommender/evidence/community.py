"""The student's categories, their partitions' favourites, and their trusted peers (ELSA)."""

import numpy as np

from recommender.arrays import Floats, Ints, best_of, log_scale, max_by, spans, sum_by
from recommender.evidence.batch import Batch, Vote, once_per_batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded
from recommender.history import DEVICES, Relation

OBJECTS_PER_PEER = 20
GLOBAL_SHARE = 0.25
"""How far interest on the other devices counts on this one."""


@once_per_batch
def device_in_hand(batch: Batch) -> Ints:
    """The student's last kind of device stands in for one that they have never used."""
    interests, kind = batch.interests, batch.device.kind
    is_used = (kind > 0) & (interests.visits[:, kind] > 0)
    return np.where(is_used, kind, interests.device)


@once_per_batch
def interest_here(batch: Batch) -> Floats:
    """(student, category), on the device in hand."""
    local = batch.interests.local[np.arange(len(batch.students)), device_in_hand(batch)]
    return (1 - GLOBAL_SHARE) * local + GLOBAL_SHARE * batch.interests.overall


@once_per_batch
def from_peers(batch: Batch) -> tuple[Ints, Floats, Ints, Floats]:
    """(key, pull, peer, the peer's liking) for what each peer liked in the category they serve."""
    peers, history = batch.snapshot.community.peers, batch.snapshot.usage.history
    seats = (batch.students.learned_ids * DEVICES + device_in_hand(batch)).astype(peers.seat.dtype)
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
    """(key, share of the partition, learners), within the student's own categories."""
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


def _in_category(case: Case) -> Finding:
    batch, content = case.batch, case.snapshot.content
    interest, category = interest_here(batch), batch.category(case.object)

    def facts(pair: int) -> Facts:
        if subject := int(content.categories.subjects[category[pair]]):
            return Facts(subject=subject)
        return Facts(cluster=content.clusters.description(category[pair]))

    share = interest[case.student, category] / (interest.sum(axis=1) + 1)[case.student]
    return Finding(share, facts)


def _trusted_peers(case: Case) -> Finding:
    keys, pull, peer, liking = from_peers(case.batch)
    entries, pairs = case.locate(keys)
    pull, peer, liking = pull[entries], peer[entries], liking[entries]

    def facts(pair: int) -> Facts:
        own = pairs == pair
        keenest = own & (liking == liking[own].max())
        return Facts(
            relation=Relation.RATED_WELL if liking[own].max() == 1 else Relation.OPENED,
            learners=int(np.count_nonzero(keenest)),
            peers=tuple(peer[own].tolist()),
        )

    return Finding(log_scale(sum_by(pairs, pull, len(case)), 0.3, 4), facts)


def _partition_favourite(case: Case) -> Finding:
    keys, share, learners = from_partitions(case.batch)
    entries, pairs = case.locate(keys)
    share = share[entries]
    return Finding(
        log_scale(max_by(pairs, share, len(case)), 0.05, 1),
        lambda pair: Facts(learners=int(learners[entries[best_of(pair, pairs, share)]])),
    )


def find(case: Case) -> dict[str, Finding]:
    return {
        "in_category": _in_category(case),
        "trusted_peers_liked": _trusted_peers(case),
        "partition_favourite": _partition_favourite(case),
    }


METHOD = Method(
    "devices and trust",
    graded("in_category", "trusted_peers_liked", "partition_favourite"),
    find,
    vote,
)
