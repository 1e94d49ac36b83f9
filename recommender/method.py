"""What a method of finding evidence is: what it is given, and what it gives back."""

from collections.abc import Callable, Iterable, Mapping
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
    Lists,
    best_of,
    contains,
    join,
    log_scale,
    sum_by,
)
from recommender.batch import Batch, NeighbourLinks, Vote
from recommender.history import Relation
from recommender.tables.clusters import Description
from recommender.tables.neighbours import Neighbours


class Facts(NamedTuple):
    """The particulars behind a piece of evidence, for its sentence. 0 is none."""

    object: int = 0
    relation: Relation = Relation.OPENED
    learners: int = 0
    subject: int = 0
    """A subject of the candidate."""
    known_subject: int = 0
    """One of the student's subjects, from which a path leads to `subject`."""
    common_subject: int = 0
    goal: int = 0
    cluster: Description = Description()
    period: tuple[int, int] = (0, 0)
    """The start and end of a period, in milliseconds."""
    peers: tuple[int, ...] = ()
    """The students whose activity suggested it. This feeds trust, and is never shown."""


NO_FACTS = Facts()


class Finding(NamedTuple):
    """What a method found for one premise."""

    strength: Floats | Bools
    """One per pair, from 0 to 1, or NaN for unknown."""
    facts: Callable[[int], Facts] = lambda pair: NO_FACTS
    """Gives a pair's facts. It is called only for shown pairs whose strength is above 0."""


class Candidates:
    """The (student row, object) pairs to be ranked, as ascending keys. A pair is an index here."""

    def __init__(self, batch: Batch, keys: Ints) -> None:
        self.batch, self.keys = batch, keys
        self.snapshot, self.students = batch.snapshot, batch.students
        self.student, self.object = np.divmod(keys, batch.width)
        self.facts: NDArray[Any] = self.snapshot.catalogue.facts.take(self.object)
        self._number = batch.scratch(np.min_scalar_type(len(keys)).type)
        self._number[keys] = np.arange(1, len(keys) + 1)

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def tags(self) -> tuple[Ints, Ints]:
        """(pair, subject) for each subject of each pair's object."""
        subjects = self.snapshot.catalogue.subjects
        pairs, positions = subjects.expand(self.object)
        return pairs, subjects.items[positions]

    def locate(self, keys: Ints) -> tuple[Ints, Ints]:
        """Finds those of `keys` that are candidates. Returns their indices, and their pairs."""
        number = self._number.take(keys)
        entries = (number > 0).nonzero()[0]
        return entries, number.take(entries).astype(np.intp) - 1

    def among(self, keys: Ints) -> Bools:
        holds = np.zeros(len(self), bool)
        if len(keys):
            holds[self.locate(keys)[1]] = True
        return holds

    def listed_in(self, objects: Lists) -> Bools:
        """Tells whether each pair's object is in its student's list."""
        return self.among(self.batch.keys_of(objects))

    @cached_property
    def topics(self) -> tuple[Ints, Ints, Ints]:
        """(pair, subject, student row joined to subject), for ancestors of subjects too."""
        topics = self.snapshot.catalogue.topics
        pairs, positions = topics.expand(self.object)
        return pairs, topics.items[positions], join(self.student[pairs], topics.items[positions])

    def on_subjects(self, subjects: Lists) -> Finding:
        """Finds whether each pair's object is on, or under, a subject in its student's list."""
        holds = np.zeros(len(self), bool)
        if not len(subjects.items):
            return Finding(holds)
        pairs, topic, keys = self.topics
        matches = contains(subjects.keys(), keys)
        holds[pairs[matches]] = True
        return Finding(holds, lambda pair: Facts(subject=int(topic[matches & (pairs == pair)][-1])))

    def anchor_facts(self, anchor: int, **more: Any) -> Facts:
        history = self.students.history
        return Facts(history.objects.items.item(anchor), history.relation(anchor), **more)

    def total(
        self, links: NeighbourLinks, scale: tuple[float, float], table: Neighbours | None = None
    ) -> Finding:
        """Sums the links to each pair, on a log scale. The sentence cites the strongest link."""
        if not len(links.keys):
            return Finding(np.zeros(len(self)))
        entries, pairs = self.locate(links.keys)
        relevance = links.relevance.take(entries)

        def facts(pair: int) -> Facts:
            entry = entries[best_of(pair, pairs, relevance)]
            learners = 0 if table is None else int(table.learners[links.link[entry]])
            return self.anchor_facts(links.anchor[entry], learners=learners)

        return Finding(log_scale(sum_by(pairs, relevance, len(self)), *scale), facts)


@dataclass(frozen=True)
class Method:
    """The declaration of one way to find evidence. `docs/adding-evidence.md` has an example."""

    name: str
    premises: Mapping[str, Scale]
    find: Callable[[Candidates], dict[str, Finding]]
    """Returns a finding for each of `premises`."""
    vote: Callable[[Batch], Iterable[Vote]] = lambda batch: ()
    """Proposes candidates, which compete with those of other methods."""
    always_include: Callable[[Batch, int], Iterable[Ints]] = lambda batch, depth: ()
    """Returns keys that are candidates whatever the vote, about `depth` for each student."""
    is_about_next_step: bool = True
    """If so, it says nothing of an opened object, which would otherwise be its own evidence."""
    is_evaluated: bool = True
    """The accuracy page compares it. Turn this off if no past step in a log could test it."""
    relating: tuple[str, ...] = ()
    """The premises that also choose the "Related to this" list of an object or a lesson."""
    position: int = 100
    """Methods run, and are listed, in this order. Equal ones go by their modules' names."""


def graded(*names: str) -> dict[str, Scale]:
    """Declares premises that have degrees."""
    return dict.fromkeys(names, Scale.GRADED)


def yes_no(*names: str) -> dict[str, Scale]:
    """Declares premises that are true or false, and so can be negated."""
    return dict.fromkeys(names, Scale.YES_NO)


def where_known(holds: Bools, known: Bools) -> Finding:
    """Returns a finding that is unknown wherever `known` is false."""
    return Finding(np.where(known, holds, np.nan))
