"""What the rules know about students. A new fact needs only a line in `_DeclaredFacts`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import Flag, auto
from functools import cached_property
from math import nan
from typing import Any, Generic, Self, TypeVar

import numpy as np

from recommender.arrays import Floats, Ints, Lists
from recommender.catalogue import Audience, Catalogue
from recommender.history import History, Log

Int = TypeVar("Int")
Float = TypeVar("Float")
Many = TypeVar("Many")


class FactKind(Flag):
    """Says how a fact is to be treated."""

    OBJECTS = auto()
    """It is a list of objects."""
    SUBJECTS = auto()
    """It is a list of subjects."""
    ALWAYS_USED = auto()
    """It is used even if the student has turned personalisation off."""
    LIMITS = auto()
    """It limits what may be offered, so it also applies to "Related to this"."""
    PRESENT_ONLY = auto()
    """It is about the present, so it is left out when a past step is being predicted."""


OBJECTS, SUBJECTS, ALWAYS_USED, LIMITS, PRESENT_ONLY = FactKind
_PLAIN = FactKind(0)


def _fact(default: float | tuple[()], kind: FactKind = _PLAIN) -> Any:
    return field(default=default, metadata={"kind": kind})


@dataclass(frozen=True, kw_only=True)
class _DeclaredFacts(Generic[Int, Float, Many]):
    """Each fact is a value in `StudentFacts`, and a column in `Students`.

    Unknown is 0, NaN or empty.
    """

    audience: Int = _fact(Audience.EVERYONE, ALWAYS_USED | LIMITS)
    style: Int = _fact(0)
    media: Int = _fact(0)
    language: Int = _fact(0)
    time_limit: Float = _fact(nan)
    level: Float = _fact(nan)
    shelves: Int = _fact(3)
    """How many categories get a shelf (ELSA's m)."""
    similarity_share: Float = _fact(0.5)
    """How far peers are chosen by similarity, and not by trust (ELSA's k)."""
    is_personal: Int = _fact(1, ALWAYS_USED)
    """If not, nothing that a snapshot learned of the student may be used."""
    reads: Many = _fact((), ALWAYS_USED | LIMITS)
    """The languages that the student reads."""
    interests: Many = _fact((), SUBJECTS)
    course_subjects: Many = _fact((), SUBJECTS | ALWAYS_USED)
    lesson_objects: Many = _fact((), OBJECTS | ALWAYS_USED)
    approved: Many = _fact((), OBJECTS | ALWAYS_USED | LIMITS)
    rejected: Many = _fact((), OBJECTS | ALWAYS_USED | LIMITS)
    pinned: Many = _fact((), OBJECTS | ALWAYS_USED | PRESENT_ONLY)
    """The pinned objects that the student has yet to finish."""
    needs_approval: Int = _fact(0, ALWAYS_USED | LIMITS)
    """If so, only `permitted` objects and `trusted` repositories are on offer."""
    permitted: Many = _fact((), OBJECTS | ALWAYS_USED | LIMITS)
    trusted: Many = _fact((), ALWAYS_USED | LIMITS)
    groundwork: Many = _fact((), OBJECTS | ALWAYS_USED | PRESENT_ONLY)
    """The prerequisites of a failed quiz."""
    revision: Many = _fact((), OBJECTS | ALWAYS_USED | PRESENT_ONLY)
    """What a failed quiz tested."""
    seen: Many = _fact((), OBJECTS)
    """What the student has opened, if personalisation is off and so the log may not be used."""
    finished: Many = _fact((), OBJECTS)
    """What the student has finished or knows, if personalisation is off."""
    goal_steps: Many = _fact((), OBJECTS | PRESENT_ONLY)
    """The next step towards each of the student's goals."""
    goals: Many = _fact((), PRESENT_ONLY)
    """The goal that each of `goal_steps` leads to."""
    explored: Many = _fact((), OBJECTS | PRESENT_ONLY)
    """The objects on paths that the student rated highly."""
    muted: Many = _fact((), SUBJECTS | PRESENT_ONLY)
    dismissed: Many = _fact((), OBJECTS | ALWAYS_USED | LIMITS)
    known: Many = _fact((), OBJECTS)
    uninteresting: Many = _fact((), OBJECTS | PRESENT_ONLY)
    """Latest first, as are `too_hard` and `newly_known`."""
    too_hard: Many = _fact((), OBJECTS | PRESENT_ONLY)
    newly_known: Many = _fact((), OBJECTS | PRESENT_ONLY)


_FACTS = fields(_DeclaredFacts)


def _names(kind: FactKind) -> list[str]:
    return [fact.name for fact in _FACTS if kind in fact.metadata["kind"]]


@dataclass(frozen=True)
class StudentFacts(_DeclaredFacts[int, float, Sequence[int]]):
    """One student's facts."""

    id: int

    def only(self, kind: FactKind) -> "StudentFacts":
        """Returns a copy in which the facts of other kinds are unknown."""
        return StudentFacts(self.id, **{name: getattr(self, name) for name in _names(kind)})


@dataclass(frozen=True)
class Students(_DeclaredFacts[Ints, Floats, Lists]):
    """Several students' facts and events. There is one row per student, by ascending id."""

    ids: Ints
    log: Log

    @classmethod
    def of(cls, people: Sequence[StudentFacts], log: Log) -> "Students":
        """Turns each fact into a column, and keeps only these people's events."""
        people = sorted(people, key=lambda person: person.id)
        ids = np.array([person.id for person in people], np.int64)
        nothing = Lists.of([()] * len(people))
        columns: dict[str, Any] = {}
        for fact in _FACTS:
            values = [getattr(person, fact.name) for person in people]
            if isinstance(fact.default, tuple):
                columns[fact.name] = Lists.of(values) if any(map(len, values)) else nothing
            else:
                columns[fact.name] = np.array(
                    values, "i4" if isinstance(fact.default, int) else "f4"
                )
        return cls(ids, log.of(ids), **columns)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def history(self) -> History:
        return self.log.history(self.ids)

    @property
    def learned_ids(self) -> Ints:
        """Their rows in a snapshot's tables, or the empty row 0 if personalisation is off."""
        return self.ids * self.is_personal

    def digests(self) -> Ints:
        """Returns a number for each student that changes when their facts do."""
        digests = np.ones(len(self), np.int64)  # The arithmetic wraps round.
        for fact in _FACTS:
            column = getattr(self, fact.name)
            if isinstance(column, Lists):
                running = np.append(0, (column.items + np.int64(1_000_003)) ** 5).cumsum()
                digests = digests * 1_000_003 + np.diff(running[column.starts])
            else:
                digests = digests * 1_000_003 + column.view(np.int32)
        return digests

    def take(self, rows: Ints) -> "Students":
        """Returns the students in these rows, in that order."""
        columns = {fact.name: getattr(self, fact.name).take(rows) for fact in _FACTS}
        return Students(self.ids[rows], self.log.of(self.ids[rows]), **columns)

    def without_present_facts(self) -> Self:
        """Leaves out pins, failed quizzes and the like, which explain no step in the past."""
        empty: dict[str, Any] = dict.fromkeys(_names(PRESENT_ONLY), Lists.of([()] * len(self)))
        return replace(self, **empty)

    def converted(self, kind: FactKind, convert: Callable[[Ints], Ints]) -> Self:
        """Returns a copy with `convert` applied to all their objects, or all their subjects."""
        changes: dict[str, Any] = {
            name: replace(own, items=convert(own.items))
            for name in _names(kind)
            if len((own := getattr(self, name)).items)
        }
        if kind == OBJECTS:
            changes["log"] = replace(self.log, object=convert(self.log.object))
        return replace(self, **changes)

    def without_copies(self, catalogue: Catalogue) -> Self:
        """Counts what was done with a copy, or decided about it, for its canonical object."""
        return self.converted(OBJECTS, catalogue.canonical)

    def within(self, catalogue: Catalogue) -> Self:
        """Prepares for learning: drops events about newer objects, and replaces copies."""
        is_known = self.log.object < len(catalogue)
        log = self.log if is_known.all() else self.log.take(is_known.nonzero()[0])
        return replace(self, log=log).without_copies(catalogue)
