"""What the log says about objects."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from recommender.arrays import NO_IDS, Bools, Floats, Ints, lookup, zeros
from recommender.history import NO_EVENTS, History
from recommender.tables.neighbours import Neighbours

QUALITY_BAR = 0.7
ENOUGH_RATERS = 5
RATING_SPREAD = 1.2
"""A typical standard deviation of five-star ratings. The estimate errs two standard errors high."""
TICK = 2000
"""The unit of time in keys, in milliseconds. With it, any time before 2100 fits half a key."""


@dataclass(frozen=True)
class Tally:
    """Per object: the learners who opened it, those who rated it, and the sum of their ratings."""

    learners: Ints = zeros(1)
    raters: Ints = zeros(1)
    stars: Floats = zeros(1, dtype="float32")
    usual: Ints = zeros(1)
    """The median, over all openings, of the opened object's number of learners."""

    @cached_property
    def openings(self) -> int:
        return int(self.learners.sum())

    @cached_property
    def most(self) -> int:
        return int(self.learners.max())

    def is_rated_low(self, objects: Ints) -> Bools:
        raters, stars = lookup(self.raters, objects), lookup(self.stars, objects)
        optimistic_mean = (stars + 2 * RATING_SPREAD * np.sqrt(raters)) / np.maximum(raters, 1)
        is_low: Bools = (raters >= ENOUGH_RATERS) & (optimistic_mean / 5 < QUALITY_BAR)
        return is_low


@dataclass(frozen=True)
class Periods:
    """The log cut into stretches with equally many first openings."""

    edges: Ints = zeros(2, dtype="int64")
    """The time at which each period begins, and the time of the last opening."""
    running: Ints = zeros(1, 2)
    """(object, period): the learners who opened it before that period."""
    favourites: Neighbours = field(default_factory=Neighbours)
    """Each period's most opened objects."""


@dataclass(frozen=True)
class FirstOpenings:
    """Every first opening, by student and then by time, with indexes by object and by time."""

    student: Ints = zeros(1)
    object: Ints = zeros(1)
    visits: Ints = zeros(1, dtype="int64")
    """Keys of (object, tick), ascending."""
    position: Ints = zeros(1)
    """Where each visit is in `student` and `object`."""
    moments: Ints = zeros(1, dtype="int64")
    """Keys of (tick, position), ascending."""


@dataclass(frozen=True)
class Usage:
    history: History = field(default_factory=lambda: NO_EVENTS.history(NO_IDS))
    """What each student has opened."""
    tally: Tally = field(default_factory=Tally)
    periods: Periods = field(default_factory=Periods)
    first_openings: FirstOpenings = field(default_factory=FirstOpenings)
    following: Neighbours = field(default_factory=Neighbours)
    way_in: Neighbours = field(default_factory=Neighbours)
    """For each object, the one that most of its learners came from."""
    soon_after: Neighbours = field(default_factory=Neighbours)
    shortly_before: Neighbours = field(default_factory=Neighbours)
    together: Neighbours = field(default_factory=Neighbours)
    circle: Neighbours = field(default_factory=Neighbours)
    """The objects that are two links away in `together`."""
    appeal: Floats = field(default_factory=lambda: np.zeros((1, 1), np.float32))
    """A unit vector per object. Objects that the same learners open point the same way."""
    usual_appeal: Floats = zeros(1, dtype="float32")
    """The median cosine between an object and the one that its learner opened next."""
    following_subjects: Neighbours = field(default_factory=Neighbours)
