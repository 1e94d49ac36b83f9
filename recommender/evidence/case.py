"""What every method is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.arguments.program import Scale
from recommender.arrays import (
    Bools,
    Floats,
    Ints,
    contains,
    join,
    locate,
    rank_in_group,
    split,
    sum_by,
    top_in_group,
)
from recommender.history import Relation
from recommender.snapshot import Snapshot
from recommender.students import Students
from recommender.tables import Neighbours


class Facts(NamedTuple):
    """The particulars behind a piece of evidence, for its sentence. 0 is none."""

    object: int = 0
    relation: Relation = Relation.OPENED
    subject: int = 0
    learners: int = 0


class Finding(NamedTuple):
    strength: Floats | Bools
    """One per pair, from 0 to 1, or NaN for unknown."""
    facts: Callable[[int], Facts] = lambda pair: Facts()
    """Called only for pairs that are shown, and whose strength is above 0."""


class Reach(NamedTuple):
    """Entries that each lead from an object in a student's history to one of its neighbours."""

    keys: Ints
    anchor: Ints
    """Position in the batch's history."""
    link: Ints
    """Position in the table of neighbours."""


@dataclass(frozen=True)
class Batch:
    snapshot: Snapshot
    students: Students
    today: int
    """As a proleptic Gregorian ordinal."""
    discovering: bool = True
    """Whether the list is meant to hold only what is new to the student."""

    @cached_property
    def opened(self) -> Ints:
        return self.students.history.objects.keys()

    @cached_property
    def owner(self) -> Ints:
        """The student of each position in the history."""
        return self.students.history.objects.rows

    @cached_property
    def steps_back(self) -> Ints:
        return rank_in_group(self.owner)

    @cached_property
    def citable(self) -> Bools:
        """Which objects of the history a sentence may still name to their student."""
        facts = self.snapshot.catalogue.facts_of(self.students.history.objects.items)
        visible: Bools = facts["audience"] >= self.students.audience[self.owner]
        return visible

    def reach(self, table: Neighbours, anchors: Bools) -> Reach:
        anchor = (anchors & self.citable).nonzero()[0]
        owners, link = table.lists.expand(self.students.history.objects.items[anchor])
        anchor = anchor[owners]
        return Reach(join(self.owner[anchor], table.lists.items[link]), anchor, link)

    def strongest(self, keys: Ints, pull: Floats, count: int) -> Ints:
        """Each student's `count` unopened keys with the most pull in total."""
        keys, entry_key = np.unique(keys, return_inverse=True)
        total = sum_by(entry_key, pull, len(keys))
        fresh = (total > 0) & ~contains(self.opened, keys)
        keys = keys[fresh]
        return keys[top_in_group(split(keys)[0], total[fresh], count)]

    def anchor_facts(self, anchor: int, learners: int = 0) -> Facts:
        history = self.students.history
        return Facts(
            int(history.objects.items[anchor]), history.relation(anchor), learners=learners
        )


class Case:
    """The (student row, object) pairs under discussion, as ascending keys."""

    def __init__(self, batch: Batch, keys: Ints) -> None:
        self.batch, self.keys = batch, keys
        self.snapshot, self.students = batch.snapshot, batch.students
        self.student, self.object = split(keys)
        self.facts: NDArray[Any] = self.snapshot.catalogue.facts_of(self.object)

    def __len__(self) -> int:
        return len(self.keys)

    def among(self, keys: Ints) -> Bools:
        return contains(keys, self.keys)

    def landing(self, reach: Reach) -> tuple[Ints, Ints, Ints]:
        """The (pair, anchor, link) of the entries that land on this case's pairs."""
        entry, pair = locate(self.keys, reach.keys)
        return pair, reach.anchor[entry], reach.link[entry]


@dataclass(frozen=True)
class Method:
    premises: Mapping[str, Scale]
    find: Callable[[Case], dict[str, Finding]]
    propose: Callable[[Batch, int], Ints] | None = None
    """Keys of about so many candidates for each student."""


def where_known(holds: Bools, known: Bools) -> Finding:
    return Finding(np.where(known, holds, np.nan))
