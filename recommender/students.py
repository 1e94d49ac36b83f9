"""What the rules know about a batch of students."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import nan
from typing import Any, NamedTuple

import numpy as np

from recommender.arrays import Floats, Ints, Lists
from recommender.catalogue import Audience, Catalogue
from recommender.history import History, Log


class StudentFacts(NamedTuple):
    """Unknown is 0, NaN or empty."""

    id: int
    audience: int = Audience.EVERYONE
    style: int = 0
    media: int = 0
    language: int = 0
    time_limit: float = nan
    level: float = nan
    shelves: int = 3
    """ELSA's m: the categories that get a shelf."""
    similarity_share: float = 0.5
    """ELSA's k: how far peers are chosen by similarity, and not by trust."""
    is_personal: int = 1
    """If not, nothing that a snapshot learned of the student may be used."""
    reads: Sequence[int] = ()
    interests: Sequence[int] = ()
    course_subjects: Sequence[int] = ()
    lesson_objects: Sequence[int] = ()
    approved: Sequence[int] = ()
    rejected: Sequence[int] = ()
    pinned: Sequence[int] = ()
    """Those that the student has yet to finish."""
    needs_approval: int = 0
    """If so, only `permitted` objects and `trusted` repositories are on offer."""
    permitted: Sequence[int] = ()
    trusted: Sequence[int] = ()
    groundwork: Sequence[int] = ()
    """The prerequisites of a failed quiz."""
    revision: Sequence[int] = ()
    """What a failed quiz tested."""
    seen: Sequence[int] = ()
    """In place of a log that may not be used."""
    finished: Sequence[int] = ()
    """Likewise."""
    goal_steps: Sequence[int] = ()
    goals: Sequence[int] = ()
    """The goal that each of `goal_steps` is the next step to."""
    explored: Sequence[int] = ()
    """On paths that the student rated highly."""
    muted: Sequence[int] = ()
    dismissed: Sequence[int] = ()
    known: Sequence[int] = ()
    uninteresting: Sequence[int] = ()
    """Latest first, as are `too_hard` and `newly_known`."""
    too_hard: Sequence[int] = ()
    newly_known: Sequence[int] = ()


_OBJECT_LISTS = (
    *("lesson_objects", "approved", "rejected", "pinned", "permitted", "groundwork", "revision"),
    *("seen", "dismissed", "known", "uninteresting", "too_hard", "newly_known"),
    *("finished", "explored"),
)


@dataclass(frozen=True)
class Students:
    """One row per student, by ascending id."""

    ids: Ints
    audience: Ints
    style: Ints
    media: Ints
    language: Ints
    time_limit: Floats
    level: Floats
    shelves: Ints
    similarity_share: Floats
    is_personal: Ints
    reads: Lists
    interests: Lists
    course_subjects: Lists
    lesson_objects: Lists
    approved: Lists
    rejected: Lists
    pinned: Lists
    needs_approval: Ints
    permitted: Lists
    trusted: Lists
    groundwork: Lists
    revision: Lists
    seen: Lists
    finished: Lists
    goal_steps: Lists
    goals: Lists
    explored: Lists
    muted: Lists
    dismissed: Lists
    known: Lists
    uninteresting: Lists
    too_hard: Lists
    newly_known: Lists
    log: Log

    @classmethod
    def of(cls, people: Sequence[StudentFacts], log: Log) -> "Students":
        """Keeps only these people's events."""
        people = sorted(people, key=lambda person: person.id)
        ids = np.array([person.id for person in people], np.int64)
        by_name = dict(zip(StudentFacts._fields, zip(*people, strict=True), strict=False))
        nothing = Lists.of([()] * len(people))
        columns: dict[str, Any] = {}
        for name, default in StudentFacts._field_defaults.items():
            values = by_name.get(name, ())
            if default == ():
                columns[name] = Lists.of(values) if any(map(len, values)) else nothing
            else:
                columns[name] = np.array(values, "i4" if isinstance(default, int) else "f4")
        return cls(ids=ids, log=log.of(ids), **columns)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def history(self) -> History:
        return self.log.history(self.ids)

    @property
    def learned_ids(self) -> Ints:
        """Their rows in a snapshot's tables. Row 0 is empty."""
        return self.ids * self.is_personal

    def marks(self) -> Ints:
        """A digest of each student's facts. The arithmetic wraps round."""
        marks = np.ones(len(self), np.int64)
        for name in StudentFacts._field_defaults:
            column = getattr(self, name)
            if isinstance(column, Lists):
                running = np.append(0, (column.items + np.int64(1_000_003)) ** 5).cumsum()
                marks = marks * 1_000_003 + np.diff(running[column.starts])
            else:
                marks = marks * 1_000_003 + column.view(np.int32)
        return marks

    def take(self, rows: Ints) -> "Students":
        """`rows` ascend."""
        columns = {name: getattr(self, name).take(rows) for name in StudentFacts._field_defaults}
        return Students(ids=self.ids[rows], log=self.log.of(self.ids[rows]), **columns)

    def without_prompts(self) -> "Students":
        """Pins, failed quizzes and dismissals are about now, and explain no step in the past."""
        prompts = ("pinned", "groundwork", "revision", "uninteresting", "too_hard", "newly_known")
        empty: dict[str, Any] = dict.fromkeys(
            (*prompts, "muted", "explored"), Lists.of([()] * len(self))
        )
        return replace(self, **empty)

    def without_copies(self, catalogue: Catalogue) -> "Students":
        """What was done with, or decided about, a copy counts for the object that stands for it."""
        firsts: dict[str, Any] = {
            name: replace(own, items=catalogue.firsts(own.items))
            for name in _OBJECT_LISTS
            if len((own := getattr(self, name)).items)
        }
        return replace(
            self, log=replace(self.log, object=catalogue.firsts(self.log.object)), **firsts
        )

    def within(self, catalogue: Catalogue) -> "Students":
        """For learning: without copies, or events about objects that are newer than it."""
        is_known = self.log.object < len(catalogue)
        log = self.log if is_known.all() else self.log.take(is_known.nonzero()[0])
        return replace(self, log=log).without_copies(catalogue)
