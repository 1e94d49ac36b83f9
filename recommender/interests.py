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
    """ρ: what is left of an interest after so many days without a visit."""
    left: Floats = (np.maximum(MEMORY_DAYS - days, 0) / MEMORY_DAYS) ** DECAY_EXPONENT
    return left


@dataclass(frozen=True)
class Interests:
    """As of each student's last event, so that a shelf outlasts the holidays."""

    local: Floats
    """(student, device, category): LIW, which a day's first visit makes ρ × LIW + 1."""
    visits: Floats
    """(student, device)"""
    device: Ints
    """Of each student's last event."""

    @classmethod
    def of(cls, students: Students, categories: Categories, day: int = 0) -> "Interests":
        """With `day`, counted from 1970 and after every event, they fade until then instead."""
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
        """(student, category): the mean of the devices' LIW, weighted by their visits."""
        total = (self.local * self.visits[:, :, None]).sum(axis=1)
        mean: Floats = total / np.maximum(self.visits.sum(axis=1, keepdims=True), 1)
        return mean
