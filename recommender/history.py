"""The event log, and what it says about each student and each object that they opened."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from recommender.arrays import Floats, Ints, Lists, join, run_starts

GOOD_RATING = 4
POOR_RATING = 2
GOOD_PROGRESS = 0.8
FULL_PROGRESS = 0.95
BARE_OPENING = 0.5


class Relation(IntEnum):
    """The most telling thing that a student did with an object."""

    OPENED = 0
    NEARLY_FINISHED = 1
    FINISHED = 2
    RATED_WELL = 3
    RATED_POORLY = 4


@dataclass(frozen=True)
class Log:
    """Events by student and then by time. A missing progress or rating is NaN."""

    student: Ints
    object: Ints
    time: Ints
    progress: Floats
    rating: Floats

    @classmethod
    def from_table(cls, table: Floats) -> "Log":
        """From rows of (id, student, object, time, progress, rating). The id orders equal times."""
        columns = table.reshape(-1, 6).T
        event, student, obj, time = columns[:4].astype(np.int64)
        progress, rating = columns[4:].astype(np.float32)
        unordered = cls(student, obj, time, progress, rating)
        return unordered.take(np.lexsort((event, time, student)))

    def __len__(self) -> int:
        return len(self.student)

    def take(self, index: Ints) -> "Log":
        return Log(
            self.student[index],
            self.object[index],
            self.time[index],
            self.progress[index],
            self.rating[index],
        )

    def of(self, students: Sequence[int]) -> "Log":
        return self.take(np.isin(self.student, students).nonzero()[0])

    @cached_property
    def _by_pair(self) -> tuple[Ints, Ints]:
        keys = join(self.student, self.object)
        order = keys.argsort(kind="stable")
        return order, run_starts(keys[order]).nonzero()[0]

    @property
    def first_openings(self) -> Ints:
        """The index of each student's first event with each object, ascending."""
        order, starts = self._by_pair
        return np.sort(order[starts])

    def history(self, students: Ints) -> "History":
        """One row for each of `students`, which ascend and include everyone in the log."""
        order, starts = self._by_pair
        last = np.maximum.reduceat(order, starts)
        progress = np.fmax.reduceat(self.progress[order], starts)
        last_rated = np.maximum.reduceat(np.where(self.rating[order] > 0, order, -1), starts)
        rating = np.where(last_rated >= 0, self.rating[last_rated], np.float32(np.nan))

        rows = students.searchsorted(self.student[last])
        latest_first = join(rows, len(self) - last).argsort()
        last = last[latest_first]
        return History(
            Lists.grouped(rows[latest_first], self.object[last], len(students)),
            self.time[last],
            progress[latest_first],
            rating[latest_first],
        )


@dataclass(frozen=True)
class History:
    """Each student's distinct objects, latest first. The arrays run beside `objects.items`."""

    objects: Lists
    time: Ints
    progress: Floats
    """The furthest."""
    rating: Floats
    """The latest."""

    def take(self, rows: Ints) -> "History":
        _, at = self.objects.expand(rows)
        return History(self.objects.take(rows), self.time[at], self.progress[at], self.rating[at])

    def liking(self, at: Ints) -> Floats:
        """1 for a good rating, else for good progress. A bare opening counts more weakly."""
        rating, progress = self.rating[at], self.progress[at]
        unrated = np.where(np.isnan(progress), BARE_OPENING, progress >= GOOD_PROGRESS)
        return np.where(np.isnan(rating), unrated, rating >= GOOD_RATING)

    def relation(self, at: int) -> Relation:
        if self.rating[at] >= GOOD_RATING:
            return Relation.RATED_WELL
        if self.rating[at] <= POOR_RATING:
            return Relation.RATED_POORLY
        if self.progress[at] >= FULL_PROGRESS:
            return Relation.FINISHED
        if self.progress[at] >= GOOD_PROGRESS:
            return Relation.NEARLY_FINISHED
        return Relation.OPENED


NO_EVENTS = Log.from_table(np.empty(0))
