"""What the log says about objects."""

from dataclasses import dataclass, field

import numpy as np

from recommender.arrays import NO_IDS, Floats, Ints, zeros
from recommender.history import NO_EVENTS, History
from recommender.tables.neighbours import Neighbours

TICK = 2000
"""Milliseconds. Counted in these, any time before 2100 fits half a key."""


@dataclass(frozen=True)
class Tally:
    """Per object: the learners who opened it, those who rated it, and the sum of their ratings."""

    learners: Ints = zeros(1)
    raters: Ints = zeros(1)
    stars: Floats = zeros(1, dtype="float32")
    usual: Ints = zeros(1)
    """The learners of the object in a middling opening."""


@dataclass(frozen=True)
class Periods:
    """The log cut into stretches with equally many first openings."""

    starts: Ints = zeros(0, dtype="int64")
    """The time at which each period but the first begins."""
    running: Ints = zeros(1, 2)
    """(object, period): the learners who opened it before that period."""
    favourites: Neighbours = field(default_factory=Neighbours)
    """Each period's most opened objects."""


@dataclass(frozen=True)
class Trails:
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
    """By student id."""
    tally: Tally = field(default_factory=Tally)
    periods: Periods = field(default_factory=Periods)
    trails: Trails = field(default_factory=Trails)
    following: Neighbours = field(default_factory=Neighbours)
    way_in: Neighbours = field(default_factory=Neighbours)
    """For each object, the one that most of its learners came from."""
    soon_after: Neighbours = field(default_factory=Neighbours)
    shortly_before: Neighbours = field(default_factory=Neighbours)
    together: Neighbours = field(default_factory=Neighbours)
    circle: Neighbours = field(default_factory=Neighbours)
    """Two steps through `together`."""
    appeal: Floats = field(default_factory=lambda: np.zeros((1, 1), np.float32))
    """A unit vector per object. Objects that the same learners open point the same way."""
    usual_appeal: Floats = zeros(1, dtype="float32")
    """The middling cosine between an object and the one that its learner opened next."""
    following_subjects: Neighbours = field(default_factory=Neighbours)
    similar_students: Neighbours = field(default_factory=Neighbours)
