"""A student's interest in each category, per kind of device and overall (ELSA)."""

from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from recommender.arrays import (
    Floats,
    Ints,
    contains,
    distinct,
    join,
    lookup,
    run_ends,
    run_starts,
    split,
    sum_by,
)
from recommender.history import DAY, DEVICES
from recommender.students import Students
from recommender.tables.content import Categories

MEMORY_DAYS = 180
DECAY_EXPONENT = 1 / 0.445
NEGLIGIBLE = 1e-30


def decay(days: Ints) -> Floats:
    """Returns what is left of an interest after so many days without a visit (ELSA's ρ)."""
    left: Floats = (np.maximum(MEMORY_DAYS - days, 0) / MEMORY_DAYS) ** DECAY_EXPONENT
    return left


@dataclass(frozen=True)
class Interests:
    """Students' interests. They fade only until the last event, so as to outlast a holiday."""

    local: Floats
    """(student, device, category). Each day with a visit adds 1 to what is left (ELSA's LIW)."""
    visits: Floats
    """The number of visits, as (student, device)."""
    device: Ints
    """The kind of device of each student's last event."""

    @classmethod
    def of(cls, students: Students, categories: Categories, day: int = 0) -> "Interests":
        """Computes interests from the log. With `day`, counted from 1970, they fade until then."""
        log, shape = students.log, (len(students), DEVICES, len(categories))
        row = students.ids.searchsorted(log.student)
        today, device = np.zeros((2, len(students)), np.int64)
        last = run_ends(row)
        today[row[last]], device[row[last]] = day or log.time[last] // DAY, log.device[last]

        category = lookup(categories.of_object, log.object)
        cell = (row * DEVICES + log.device) * len(categories) + category
        is_muted = contains(students.muted.keys(), join(row, categories.subjects[category]))
        cell, visit = split(distinct(join(cell, log.time // DAY)[(category > 0) & ~is_muted]))
        ends = run_ends(cell)
        following = np.concatenate((visit[1:], visit[:1]))
        until = np.where(ends, today[cell // (DEVICES * len(categories))], following)
        # Unrolled, LIW sums each visit's product of later decays, here a sum of logarithms.
        fading = np.log(np.maximum(decay(until - visit), NEGLIGIBLE))
        total = fading.cumsum()
        at_end = total[ends][run_starts(cell).cumsum() - 1]
        left = np.exp(at_end - total + fading).round(6)
        local = sum_by(cell, left, prod(shape)).astype(np.float32).reshape(shape)
        visits = np.bincount(cell // len(categories), minlength=len(students) * DEVICES)
        return cls(local, visits.reshape(shape[:2]).astype(np.float32), device)

    @cached_property
    def overall(self) -> Floats:
        """Each student's interest in each category: the devices' mean, weighted by visits."""
        total = (self.local * self.visits[:, :, None]).sum(axis=1)
        mean: Floats = total / np.maximum(self.visits.sum(axis=1, keepdims=True), 1)
        return mean
