"""What the rules know about a batch of students."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import nan
from typing import Any, NamedTuple

import numpy as np

from recommender.arrays import Floats, Ints, Lists, distinct, join, split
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
    reads: Sequence[int] = ()
    interests: Sequence[int] = ()
    course_subjects: Sequence[int] = ()
    lesson_objects: Sequence[int] = ()
    approved: Sequence[int] = ()
    rejected: Sequence[int] = ()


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
    reads: Lists
    interests: Lists
    course_subjects: Lists
    lesson_objects: Lists
    approved: Lists
    rejected: Lists
    log: Log

    @classmethod
    def of(cls, people: Sequence[StudentFacts], log: Log) -> "Students":
        """Keeps only these people's events."""
        people = sorted(people, key=lambda person: person.id)
        ids = np.array([person.id for person in people], np.int64)
        columns: dict[str, Any] = {}
        for name, default in StudentFacts._field_defaults.items():
            values = [getattr(person, name) for person in people]
            dtype = np.int32 if isinstance(default, int) else np.float32
            columns[name] = Lists.of(values) if default == () else np.array(values, dtype)
        return cls(ids=ids, log=log.of(ids), **columns)

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def history(self) -> History:
        return self.log.history(self.ids)

    def take(self, rows: Ints) -> "Students":
        """`rows` ascend."""
        columns = {name: getattr(self, name).take(rows) for name in StudentFacts._field_defaults}
        return Students(ids=self.ids[rows], log=self.log.of(self.ids[rows]), **columns)

    def without_copies(self, catalogue: Catalogue) -> "Students":
        """What was done with, or decided about, a copy counts for the object that stands for it."""
        lists = {name: getattr(self, name) for name in ("lesson_objects", "approved", "rejected")}
        firsts: dict[str, Any] = {
            name: Lists.grouped(
                *split(distinct(join(own.rows, catalogue.firsts(own.items)))), len(own)
            )
            for name, own in lists.items()
            if len(own.items)
        }
        return replace(
            self, log=replace(self.log, object=catalogue.firsts(self.log.object)), **firsts
        )
