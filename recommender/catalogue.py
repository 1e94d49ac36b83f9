"""What the rules know about each object."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from math import nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import NO_LISTS, Floats, Ints, Lists, lookup, padded
from recommender.id_map import IdMap
from recommender.taxonomy import Taxonomy


class Audience(IntEnum):
    """Who may see an object. A person sees those whose audience is at least their own."""

    NOBODY = 0
    TEACHERS = 1
    EVERYONE = 2


class ObjectFacts(NamedTuple):
    """One object's facts. Unknown is 0 in an integer and NaN in a float. Yes is 1.0."""

    id: int
    identifier: str
    subjects: Sequence[int] = ()
    requires: Sequence[int] = ()
    repository: int = 0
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
    level: float = nan
    """Difficulty, from 1 to 5."""
    duration: float = nan
    aggregation: float = nan
    interactivity: float = nan
    density: float = nan
    age: float = nan
    resource_types: int = 0
    """One bit for each term of the vocabulary, as in `contexts`."""
    contexts: int = 0
    copy_of: int = 0
    """The object that stands for it, where several repositories hold one resource."""
    dead_link: int = 0
    for_lessons: int = 0
    """Despite its audience, students see it if one of their lessons holds it."""
    container: int = 0
    """One bit, for a format that some devices cannot play."""
    size: float = nan
    year: float = nan
    """The middle of the period that it covers."""


_SCALARS = ObjectFacts._fields[ObjectFacts._fields.index("repository") :]
_ROW = np.dtype(
    [("order", "i4")]
    + [(name, "i4" if ObjectFacts.__annotations__[name] is int else "f4") for name in _SCALARS]
)


@dataclass(frozen=True)
class Catalogue:
    facts: NDArray[Any] = field(default_factory=lambda: np.zeros(1, _ROW))
    """One row per id. `order` ranks the identifiers from 1; an unused id is all zeros."""
    taxonomy: Taxonomy = field(default_factory=Taxonomy)
    subjects: Lists = NO_LISTS
    """Each object's subjects, less any that is an ancestor of another."""
    topics: Lists = NO_LISTS
    """Each object's subjects and all their ancestors."""
    requires: Lists = NO_LISTS
    object_ids: IdMap = field(default_factory=IdMap)
    subject_ids: IdMap = field(default_factory=IdMap)

    def __len__(self) -> int:
        return len(self.facts)

    @cached_property
    def unlocks(self) -> Lists:
        return self.requires.inverted()

    @cached_property
    def rarity(self) -> Floats:
        """Per subject: 1 if a single object is on it, falling to 0 if every object is."""
        objects = np.bincount(self.topics.items, minlength=len(self.taxonomy.paths))
        total = int(np.count_nonzero(self.facts["order"])) + 1
        rarity: Floats = np.log(total / np.maximum(objects, 1)) / np.log(max(total, 2))
        return rarity

    def canonical(self, objects: Ints) -> Ints:
        """Replaces each copy with its canonical object, the one that stands for it."""
        first = lookup(self.facts["copy_of"], objects)
        return np.where(first > 0, first, objects).astype(objects.dtype)

    def updated(self, objects: Sequence[ObjectFacts], taxonomy: Taxonomy) -> "Catalogue":
        """Returns a copy with `objects` added or replaced."""
        objects = sorted(objects, key=lambda row: (row.identifier, row.id))
        ids = np.array([row.id for row in objects], np.int64)
        facts = padded(self.facts, max(ids.max(initial=0) + 1, len(self.object_ids)))
        for name in _SCALARS:
            facts[name][ids] = [getattr(row, name) for row in objects]
        added = ids[facts["order"][ids] == 0]
        facts["order"][added] = facts["order"].max() + 1 + np.arange(len(added))
        subjects, topics = taxonomy.narrowest_and_all(Lists.of(row.subjects for row in objects))
        return replace(
            self,
            facts=facts,
            taxonomy=taxonomy,
            subjects=self.subjects.replaced(ids, subjects),
            topics=self.topics.replaced(ids, topics),
            requires=self.requires.replaced(ids, Lists.of(row.requires for row in objects)),
        )
