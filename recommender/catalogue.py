"""What the rules know about each object."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from math import nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import NO_LISTS, Ints, Lists, distinct, join, padded, split


class Audience(IntEnum):
    """An object is visible to a person whose own audience is no wider than the object's."""

    NOBODY = 0
    TEACHERS = 1
    EVERYONE = 2


class ObjectFacts(NamedTuple):
    """Unknown is 0 in a whole number and NaN in a float. Yes is 1.0 and no is 0.0."""

    id: int
    identifier: str
    subjects: Sequence[int] = ()
    audience: int = Audience.EVERYONE
    language: int = 0
    medium: int = 0
    resource_styles: int = 0
    interactivity_styles: int = 0
    atomic: float = nan
    final: float = nan
    paid: float = nan
    licensed: float = 0.0
    quality: float = nan
    day: float = nan
    seconds: float = nan


_SCALARS = ObjectFacts._fields[ObjectFacts._fields.index("audience") :]
_ROW = np.dtype(
    [("order", "i4")]
    + [(name, "i4" if ObjectFacts.__annotations__[name] is int else "f4") for name in _SCALARS]
)


@dataclass(frozen=True)
class Catalogue:
    facts: NDArray[Any] = field(default_factory=lambda: np.zeros(1, _ROW))
    """One row per id. `order` ranks the identifiers from 1; an unused id is all zeros."""
    topics: Lists = NO_LISTS
    """Each object's subjects and all their ancestors."""

    def __len__(self) -> int:
        return len(self.facts)

    def facts_of(self, objects: Ints) -> NDArray[Any]:
        # Row 0 is never an object, so an id that is newer than the catalogue is seen by nobody.
        return self.facts.take(objects * (objects < len(self)))

    def updated(self, objects: Sequence[ObjectFacts], parents: Mapping[int, int]) -> "Catalogue":
        """A copy with `objects` added or replaced. `parents` maps a subject to the one above."""
        objects = sorted(objects, key=lambda row: (row.identifier, row.id))
        ids = np.array([row.id for row in objects], np.int64)
        facts = padded(self.facts, ids.max(initial=0) + 1)
        for name in _SCALARS:
            facts[name][ids] = [getattr(row, name) for row in objects]
        added = ids[facts["order"][ids] == 0]
        facts["order"][added] = facts["order"].max() + 1 + np.arange(len(added))

        kept = self.topics.keys()
        kept = kept[~np.isin(split(kept)[0], ids)]
        topics = Lists.of(_with_ancestors(row.subjects, parents) for row in objects)
        keys = distinct(np.concatenate((kept, join(ids[topics.rows], topics.items))))
        return Catalogue(facts, Lists.grouped(*split(keys), len(facts)))


def _with_ancestors(subjects: Sequence[int], parents: Mapping[int, int]) -> set[int]:
    topics: set[int] = set()
    for subject in subjects:
        while subject and subject not in topics:
            topics.add(subject)
            subject = parents.get(subject, 0)
    return topics
