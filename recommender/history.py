"""The event log, and what it says about each student and each object that they opened."""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property

import numpy as np

from recommender.arrays import Floats, Ints, Lists, join, run_starts, spans

GOOD_RATING = 4
POOR_RATING = 2
GOOD_PROGRESS = 0.8
FULL_PROGRESS = 0.95
BARE_OPENING = 0.5
DAY = 86_400_000
DEVICES = 4
"""Kinds of device are numbered from 1, and 0 is unknown."""


class Relation(IntEnum):
    """The most telling thing that a student did with an object."""

    OPENED = 0
    NEARLY_FINISHED = 1
    FINISHED = 2
    RATED_WELL = 3
    RATED_POORLY = 4
    IN_VIEW = 5
    """The student did nothing: the list is of what relates to this object."""


@dataclass(frozen=True)
class Log:
    """Events by student and then by time. A missing progress or rating is NaN."""

    student: Ints
    object: Ints
    time: Ints
    progress: Floats
    rating: Floats
    device: Ints

    @classmethod
    def from_table(cls, table: Floats) -> "Log":
        """Reads rows of (id, student, object, time, progress, rating, device). Ids break ties."""
        columns = table.reshape(-1, 7).T
        event, student, obj, time = columns[:4].astype(np.int64)
        progress, rating = columns[4:6].astype(np.float32)
        device = np.fmax(columns[6], 0).astype(np.int8)
        unordered = cls(
            student.astype(np.int32), obj.astype(np.int32), time, progress, rating, device
        )
        return unordered.take(np.lexsort((event, time, student)))

    def __len__(self) -> int:
        return len(self.student)

    def take(self, index: Ints) -> "Log":
        return Log(*(getattr(self, column.name)[index] for column in fields(self)))

    def merged(self, later: "Log") -> "Log":
        """Adds events that were recorded after all of these, whatever their times."""
        if not len(self):
            return later
        columns = (
            np.concatenate((getattr(self, c.name), getattr(later, c.name))) for c in fields(self)
        )
        both = Log(*columns)
        order = both.student.argsort(kind="stable")
        touched = np.isin(both.student[order], later.student)
        own = order[touched]
        order[touched] = own[np.lexsort((both.time[own], both.student[own]))]
        return both.take(order)

    def of(self, students: Ints) -> "Log":
        """Returns the events of `students`, in that order."""
        wanted = students.astype(self.student.dtype)
        first = self.student.searchsorted(wanted)
        return self.take(spans(first, self.student.searchsorted(wanted, "right") - first)[1])

    @cached_property
    def _by_pair(self) -> tuple[Ints, Ints]:
        keys = join(self.student, self.object)
        order = keys.argsort(kind="stable")
        return order, run_starts(keys[order]).nonzero()[0]

    @cached_property
    def first_openings(self) -> Ints:
        """The index of each student's first event with each object, ascending."""
        order, starts = self._by_pair
        return np.sort(order[starts])

    def history(self, students: Ints) -> "History":
        """Sums up the log for each of `students`, which ascend and include everyone in it."""
        order, starts = self._by_pair
        last = np.maximum.reduceat(order, starts)
        progress = np.fmax.reduceat(self.progress[order], starts)
        last_rated = np.maximum.reduceat(np.where(self.rating[order] > 0, order, -1), starts)
        rating = np.where(last_rated >= 0, self.rating[last_rated], np.float32(np.nan))

        unrated = np.where(np.isnan(progress), BARE_OPENING, progress >= GOOD_PROGRESS)
        liking = np.where(np.isnan(rating), unrated, rating >= GOOD_RATING).astype(np.float32)

        rows = students.searchsorted(self.student[last])
        latest_first = join(rows, len(self) - last).argsort()
        last = last[latest_first]
        return History(
            Lists.grouped(rows[latest_first], self.object[last], len(students)),
            self.time[last],
            progress[latest_first],
            rating[latest_first],
            liking[latest_first],
        )


@dataclass(frozen=True)
class History:
    """Each student's distinct objects, latest first. The arrays run beside `objects.items`."""

    objects: Lists
    time: Ints
    progress: Floats
    """The furthest progress with each object."""
    rating: Floats
    """The latest rating of each object."""
    liking: Floats
    """1 for a good rating, else for good progress. A bare opening counts more weakly."""

    def relation(self, at: int) -> Relation:
        rating, progress = self.rating.item(at), self.progress[at]
        if rating >= GOOD_RATING:
            return Relation.RATED_WELL
        if rating <= POOR_RATING:
            return Relation.RATED_POORLY
        if progress >= FULL_PROGRESS:
            return Relation.FINISHED
        if progress >= GOOD_PROGRESS:
            return Relation.NEARLY_FINISHED
        return Relation.OPENED


NO_EVENTS = Log.from_table(np.empty(0))
