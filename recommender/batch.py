"""A batch of students to rank for, and the vote that chooses their candidates."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import (
    NO_IDS,
    Bools,
    Floats,
    Ints,
    Lists,
    contains,
    distinct,
    join,
    lookup,
    rank_in_group,
    run_starts,
    sum_by,
)
from recommender.history import POOR_RATING
from recommender.interests import Interests
from recommender.snapshot import Snapshot
from recommender.students import Students
from recommender.tables.neighbours import Neighbours

RECENT_OBJECTS = 10
FADE = 0.75
"""The weight of an object, per step back in the history."""
LONG_AGO = 127

Result = TypeVar("Result")


class Vote(NamedTuple):
    """The keys that a method proposes. Each student's relevances are scaled to sum to `weight`."""

    keys: Ints
    relevance: Floats
    weight: float = 1.0


class NeighbourLinks(NamedTuple):
    """Links that each lead from an object in a student's history to one of its neighbours."""

    keys: Ints
    relevance: Floats
    anchor: Ints
    """Where the link starts, as a position in the batch's history."""
    link: Ints
    """Position in the table of neighbours."""


class DeviceFacts(NamedTuple):
    """What the rules know about the device in use."""

    kind: int = 0
    """The kind of device. If it is unknown, each student's last one is used."""
    unplayable: int = 0
    """One bit for each container format that it cannot play."""
    is_slow: bool = False


ANY_DEVICE = DeviceFacts()


@dataclass(frozen=True)
class Batch:
    """Students who are ranked for together, with the snapshot that ranks for them.

    A key stands for a (student, object) pair. It is the student's row × `width` + the object.
    """

    snapshot: Snapshot
    students: Students
    today: int
    """The date, as `date.toordinal` gives it."""
    discovering: bool = True
    """Whether the list is meant to hold only what is new to the student."""
    device: DeviceFacts = ANY_DEVICE
    title_matches: Ints | None = None
    """In a search, the keys whose titles hold every word."""
    remembered: dict[object, Any] = field(default_factory=dict, init=False)

    @cached_property
    def width(self) -> int:
        return len(self.snapshot.catalogue)

    def key(self, student: Ints, objects: Ints) -> Ints:
        return student * self.width + objects

    def keys_of(self, lists: Lists) -> Ints:
        """Returns the keys of one list per student, less objects newer than the snapshot."""
        if not len(lists.items):
            return NO_IDS
        return self.key(lists.rows, lists.items)[lists.items < self.width]

    def scratch(self, dtype: type[np.generic]) -> NDArray[Any]:
        return np.zeros(len(self.students) * self.width, dtype)

    @cached_property
    def owner(self) -> Ints:
        """The student of each position in the history."""
        return self.students.history.objects.rows

    @cached_property
    def opened(self) -> Ints:
        """The object at each position in the history, or 0 if it is newer than the snapshot."""
        objects = self.students.history.objects.items
        return objects * (objects < self.width)

    @cached_property
    def steps_back(self) -> Ints:
        return rank_in_group(self.owner)

    @cached_property
    def recency(self) -> Ints:
        """By key: 1 for the object opened last, 2 for the one before, and 0 for the unopened."""
        recency = self.scratch(np.int8)
        recency[self.key(self.owner, self.opened)] = np.minimum(self.steps_back + 1, LONG_AGO)
        recency[:: self.width] = LONG_AGO  # No object has the id 0.
        return recency

    def _sorted_keys(self, *lists: Lists) -> Ints:
        return np.sort(np.concatenate([self.keys_of(one) for one in lists]))

    @cached_property
    def repeatable(self) -> Ints:
        """The keys that belong on a list even if the student has opened them."""
        people = self.students
        return self._sorted_keys(
            people.pinned, people.groundwork, people.revision, people.goal_steps
        )

    @cached_property
    def _refused(self) -> Ints:
        people = self.students
        return self._sorted_keys(people.rejected, people.dismissed, people.seen)

    @cached_property
    def _needs_approval(self) -> bool:
        return bool(self.students.needs_approval.any())

    def awaits_approval(self, keys: Ints) -> Bools:
        people = self.students
        if not self._needs_approval:
            return np.zeros(len(keys), bool)
        student, objects = np.divmod(keys, self.width)
        repository = self.snapshot.catalogue.facts["repository"][objects]
        is_trusted = contains(people.trusted.keys(), join(student, repository))
        is_permitted = contains(self._sorted_keys(people.permitted), keys)
        awaits: Bools = (people.needs_approval[student] > 0) & ~is_trusted & ~is_permitted
        return awaits

    def is_on_offer(self, keys: Ints) -> Bools:
        """Tells which keys are unopened, and ruled out by neither the student nor a teacher."""
        on_offer: Bools = self.recency.take(keys) == 0
        if len(self._refused) or self._needs_approval:
            on_offer &= ~contains(self._refused, keys) & ~self.awaits_approval(keys)
        return on_offer

    def cannot_play(self, objects: Ints) -> Bools:
        if not self.device.unplayable:
            return np.zeros(len(objects), bool)
        container = self.snapshot.catalogue.facts["container"][objects]
        unplayable: Bools = (container & self.device.unplayable) > 0
        return unplayable

    @cached_property
    def citable(self) -> Bools:
        """Which objects of the history a sentence may still name to their student."""
        audience = self.snapshot.catalogue.facts["audience"][self.opened]
        visible: Bools = audience >= self.students.audience[self.owner]
        return visible

    @cached_property
    def anchors(self) -> Ints:
        """The positions of the recent objects that evidence starts from. A poor rating is out."""
        disliked = self.students.history.rating <= POOR_RATING
        return ((self.steps_back < RECENT_OBJECTS) & self.citable & ~disliked).nonzero()[0]

    @cached_property
    def latest(self) -> Ints:
        """The position of each student's first anchor, for those who have one."""
        return self.anchors[run_starts(self.owner[self.anchors])]

    @cached_property
    def freshness(self) -> Floats:
        fading: Floats = FADE ** np.minimum(self.steps_back, LONG_AGO)
        return fading

    @cached_property
    def interests(self) -> Interests:
        return Interests.of(self.students, self.snapshot.content.categories)

    def category(self, objects: Ints) -> Ints:
        return lookup(self.snapshot.content.categories.of_object, objects)

    def follow_links(
        self, table: Neighbours, anchors: Ints, weight: Floats | None = None
    ) -> NeighbourLinks:
        """Follows a table's links from these places in the history.

        A link's relevance is its value times the anchor's `weight`, or else times its freshness.
        """
        entry, link = table.lists.expand(self.opened[anchors])
        relevance = (self.freshness if weight is None else weight)[anchors].take(entry)
        keys = (self.owner[anchors] * self.width).take(entry) + table.lists.items.take(link)
        return NeighbourLinks(keys, relevance * table.value.take(link), anchors.take(entry), link)

    def most_voted(self, votes: Sequence[Vote], count: int) -> Ints:
        """Returns each student's `count` keys on offer that got the most votes in total."""
        if not votes:
            return NO_IDS
        keys, relevance = (
            np.concatenate([v.keys for v in votes]),
            np.concatenate([v.relevance for v in votes]),
        )
        relevance *= self.is_on_offer(keys)
        student, size = keys // self.width, len(self.students)
        voter = (np.arange(len(votes)) * size).repeat([len(vote.keys) for vote in votes]) + student
        weights = np.array([vote.weight for vote in votes]).repeat(size)
        share = relevance * (
            weights / np.maximum(sum_by(voter, relevance, len(weights)), 1e-30)
        ).take(voter)
        totals = np.empty(size * self.width, np.float32)
        totals[keys] = 0  # Far fewer than all the cells.
        np.add.at(totals, keys, share.astype(np.float32))
        # One plain sort of (student, total, key) does for both ranking and removing repeats.
        total = (0x7FFFFFFF - totals.take(keys).view(np.int32)) >> 8
        ranked = distinct(student << 55 | total.astype(np.int64) << 32 | keys)
        starts = np.append(ranked.searchsorted(np.arange(size) << 55), len(ranked))
        chosen = ranked[Lists(starts, ranked).expand(np.arange(size), count)[1]] & 0xFFFFFFFF
        return np.compress(totals[chosen] > 0, chosen)


def once_per_batch(compute: Callable[[Batch], Result]) -> Callable[[Batch], Result]:
    """Caches a function's result in the batch, so that `vote` and `find` can share it."""

    @wraps(compute)
    def remembered(batch: Batch) -> Result:
        if compute not in batch.remembered:
            batch.remembered[compute] = compute(batch)
        result: Result = batch.remembered[compute]
        return result

    return remembered
