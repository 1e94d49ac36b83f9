"""Partitions of students, and each student's peers within them (ELSA)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from recommender.arrays import NO_LISTS, Floats, Ints, Lists, join, top_in_group, zeros
from recommender.tables.neighbours import Neighbours

PEERS = 5
"""How many peers a student has in each category (ELSA's z)."""


@dataclass(frozen=True)
class Suggestions:
    """One entry for each time that a student was shown an object because a peer liked it."""

    student: Ints = zeros(0)
    peer: Ints = zeros(0)
    object: Ints = zeros(0)


@dataclass(frozen=True)
class Peers:
    """One entry for each peer of a student, on one kind of device and in one category."""

    seat: Ints = zeros(0)
    """The student and the kind of device, as student × DEVICES + device."""
    category: Ints = zeros(0)
    peer: Ints = zeros(0)
    value: Floats = zeros(0, dtype="float32")
    """A mix of similarity and trust, by the student's `similarity_share`."""

    @classmethod
    def best_of(cls, parts: Sequence["Peers"]) -> "Peers":
        """Keeps the best few peers per student, device and category, each peer once."""
        parts = [cls(), *parts]
        seat, category, peer, value = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("seat", "category", "peer", "value")
        )
        group = seat.astype(np.int64) * 64 + category
        order = top_in_group(group, value, 2 * PEERS)
        order = order[np.sort(np.unique(join(group[order], peer[order]), return_index=True)[1])]
        kept = order[top_in_group(group[order], value[order], PEERS)]
        return cls(seat[kept], category[kept], peer[kept], value[kept])


@dataclass(frozen=True)
class Community:
    partitions: Lists = NO_LISTS
    """The partitions that each student is in."""
    favourites: Neighbours = field(default_factory=Neighbours)
    """Each partition's most opened objects in each category."""
    peers: Peers = field(default_factory=Peers)
    similar_students: Neighbours = field(default_factory=Neighbours)
