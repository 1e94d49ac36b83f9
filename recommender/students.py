"""What the rules know about a batch of students."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from math import nan
from typing import NamedTuple

import numpy as np

from recommender.arrays import Floats, Ints, Lists
from recommender.catalogue import Audience
from recommender.history import History, Log


class StudentFacts(NamedTuple):
    """Unknown is 0, NaN or empty."""

    id: int
    audience: int = Audience.EVERYONE
    style: int = 0
    media: int = 0
    language: int = 0
    time_limit: float = nan
    reads: Sequence[int] = ()
    interests: Sequence[int] = ()
    course_subjects: Sequence[int] = ()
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
    reads: Lists
    interests: Lists
    course_subjects: Lists
    approved: Lists
    rejected: Lists
    history: History

    @classmethod
    def of(cls, people: Sequence[StudentFacts], log: Log) -> "Students":
        people = sorted(people, key=lambda person: person.id)
        ids = np.array([person.id for person in people], np.int64)
        return cls(
            ids=ids,
            audience=np.array([person.audience for person in people], np.int32),
            style=np.array([person.style for person in people], np.int32),
            media=np.array([person.media for person in people], np.int32),
            language=np.array([person.language for person in people], np.int32),
            time_limit=np.array([person.time_limit for person in people], np.float32),
            reads=Lists.of(person.reads for person in people),
            interests=Lists.of(person.interests for person in people),
            course_subjects=Lists.of(person.course_subjects for person in people),
            approved=Lists.of(person.approved for person in people),
            rejected=Lists.of(person.rejected for person in people),
            history=log.history(ids),
        )

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: Ints) -> "Students":
        return Students(*(getattr(self, column.name).take(rows) for column in fields(self)))
