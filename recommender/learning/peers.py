"""One partition's favourite objects, and each member's peers in it (ELSA's partition agent)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

from recommender.arrays import (
    NO_IDS,
    Floats,
    Ints,
    Lists,
    contains,
    join,
    locate,
    lookup,
    run_starts,
    spans,
    sum_by,
    top_in_group,
    zeros,
)
from recommender.history import BARE_OPENING, DEVICES, History
from recommender.interests import Interests
from recommender.learning.partitions import form_partitions
from recommender.learning.trust import PRIOR, trust
from recommender.students import Students
from recommender.tables.community import PEERS, Community, Peers, Suggestions
from recommender.tables.content import Categories
from recommender.tables.neighbours import Neighbours

FAVOURITES_PER_CATEGORY = 8
FAVOURITES = 48
OBJECTS_PER_MEMBER = 100


@dataclass(frozen=True)
class PartitionInputs:
    """The partitions, and all that is needed to study them. Its rows are those of `ids`."""

    ids: Ints
    members: Lists
    history: History
    interests: Interests
    shelves: Ints
    similarity_share: Floats
    categories: Categories
    suggestions: Suggestions

    @classmethod
    def of(
        cls, students: Students, categories: Categories, suggestions: Suggestions
    ) -> "PartitionInputs":
        interests = Interests.of(students, categories)
        order = suggestions.student.argsort()
        return cls(
            students.ids,
            form_partitions(interests.overall),
            students.history,
            interests,
            students.shelves,
            students.similarity_share,
            categories,
            Suggestions(
                suggestions.student[order], suggestions.peer[order], suggestions.object[order]
            ),
        )


@dataclass(frozen=True)
class PartitionResults:
    """What was found in some partitions: their members' peers, and their favourite objects."""

    peers: Peers
    partition: Ints = zeros(0)
    object: Ints = zeros(0)
    learners: Ints = zeros(0)

    @classmethod
    def merged(cls, parts: Sequence["PartitionResults"]) -> "PartitionResults":
        favourites = (
            np.concatenate([NO_IDS, *(getattr(part, name) for part in parts)])
            for name in ("partition", "object", "learners")
        )
        return cls(Peers.best_of([part.peers for part in parts]), *favourites)


def study_partitions(inputs: PartitionInputs, numbers: range) -> PartitionResults:
    return PartitionResults.merged([_Partition(inputs, number).results() for number in numbers])


def gather_community(
    inputs: PartitionInputs, found: PartitionResults, similar: Neighbours
) -> Community:
    share = found.learners / inputs.members.lengths[found.partition]
    return Community(
        Lists(inputs.members.starts, inputs.ids[inputs.members.items]).inverted(),
        Neighbours.strongest(found.partition, found.object, share, FAVOURITES, found.learners),
        found.peers,
        similar,
    )


class _Partition:
    def __init__(self, inputs: PartitionInputs, number: int) -> None:
        self.inputs, self.number, self.rows = inputs, number, inputs.members[number]
        self.ids, self.size = inputs.ids[self.rows], len(self.rows)
        member, at = inputs.history.objects.expand(self.rows, OBJECTS_PER_MEMBER)
        order = np.lexsort((inputs.history.time[at], inputs.history.objects.items[at]))
        # One entry for each member's use of each object, by object and then by time.
        self.member, self.at = member[order], at[order]
        self.object = inputs.history.objects.items[self.at]
        self.liking = inputs.history.liking[self.at]
        self.category = lookup(inputs.categories.of_object, self.object)

    def results(self) -> PartitionResults:
        starts = run_starts(self.object).nonzero()[0]
        learners = np.diff(starts, append=len(self.object))
        best = top_in_group(self.category[starts], learners.astype(float), FAVOURITES_PER_CATEGORY)
        best = best[(learners[best] > 1) & (self.category[starts[best]] > 0)]
        partition = np.full(len(best), self.number)
        return PartitionResults(self._peers(), partition, self.object[starts[best]], learners[best])

    def _peers(self) -> Peers:
        local = self.inputs.interests.local[self.rows]
        place = (-local).argsort(axis=2, kind="stable").argsort(axis=2)
        wanted = (local > 0) & (place < self.inputs.shelves[self.rows, None, None])
        member, device, category = wanted.nonzero()
        categories, column = np.unique(category, return_inverse=True)

        similarity = np.zeros((DEVICES, self.size, self.size))
        for used in np.unique(device):
            similarity[used] = _similarity(local[:, used])
        k = self.inputs.similarity_share[self.rows[member], None]
        value = k * similarity[device, member] + (1 - k) * self._trust(categories)[column, member]
        # A peer must have studied the category, on that kind of device.
        value *= local[:, device, category].T > 0
        value[np.arange(len(member)), member] = 0
        best = (-value).argsort(axis=1, kind="stable")[:, :PEERS]
        value = np.take_along_axis(value, best, axis=1)
        entry, rank = value.nonzero()
        return Peers(
            (self.ids[member] * DEVICES + device)[entry].astype(np.int32),
            category[entry].astype(np.int32),
            self.ids[best[entry, rank]].astype(np.int32),
            value[entry, rank].astype(np.float32),
        )

    def _trust(self, categories: Ints) -> Floats:
        """Returns how far each member trusts each other member, as (category, student, peer)."""
        student, peer, objects, was_taken = self._suggestions()
        counted, column = locate(categories, lookup(self.inputs.categories.of_object, objects))
        tested, column = np.unique(column, return_inverse=True)
        shape = (len(tested), self.size, self.size)
        cell = (column * self.size + student[counted]) * self.size + peer[counted]
        suggested, taken = (
            sum_by(cell, weight, int(np.prod(shape))).astype(np.float32).reshape(shape)
            for weight in (np.ones(len(cell)), was_taken[counted])
        )
        tau = np.full((len(categories), self.size, self.size), PRIOR, np.float32)
        tau[tested] = trust(suggested, taken)
        return tau

    def _suggestions(self) -> tuple[Ints, ...]:
        """Returns (student, peer, object, taken) for suggestions shown, or implied by the log."""
        # t liked it first, and s later liked it or dropped it.
        judged = (self.liking != BARE_OPENING).nonzero()[0]
        first = self.object[judged].searchsorted(self.object[judged])
        later, earlier = (judged[side] for side in spans(first, np.arange(len(judged)) - first))
        later, earlier = later[self.liking[earlier] == 1], earlier[self.liking[earlier] == 1]
        implied = self.member[later], self.member[earlier], self.object[later], self.liking[later]

        shown = self.inputs.suggestions
        first = shown.student.searchsorted(self.ids)
        student, at = spans(first, shown.student.searchsorted(self.ids, "right") - first)
        if not len(at):
            return implied
        inside, peer = locate(self.ids, shown.peer[at])
        student, objects = student[inside], shown.object[at[inside]]
        welcome = np.sort(join(self.member, self.object)[self.liking > 0])
        made = student, peer, objects, contains(welcome, join(student, objects))
        known = np.sort(join(implied[0] * self.size + implied[1], implied[2]))
        fresh = ~contains(known, join(student * self.size + peer, objects))
        return tuple(
            np.concatenate((old, new[fresh])) for old, new in zip(implied, made, strict=True)
        )


def _similarity(interest: Floats) -> Floats:
    """Returns 1 less half the Manhattan distance between members' shares of interest."""
    interest = interest[:, interest.any(axis=0)]
    shares = interest / np.maximum(interest.sum(axis=1, keepdims=True), 1e-9)
    similarity: Floats = np.maximum(1 - cdist(shares, shares, "cityblock") / 2, 0)
    return similarity
