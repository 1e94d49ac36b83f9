"""Describes each student's situation, which tilts the learned weights.

After a much-used starting point, popularity says a lot. Deep in a series, the order says more.
"""

import numpy as np

from recommender.arrays import Floats, lookup, sum_by
from recommender.batch import Batch

ASPECTS = 5
SITTING = 3_600_000
STEPS = 5
NEAR_IN_CATALOGUE = 3


def situations(batch: Batch) -> Floats:
    """Returns five numbers from 0 to 1 for each student.

    They are a constant, the latest object's popularity, how new the student is, the length of their
    last sitting, and how far they keep to the catalogue's order.

    A student with no history is all zeros, which tilts nothing.
    """
    size, history = len(batch.students), batch.students.history
    opened, tally = history.objects.lengths, batch.snapshot.usage.tally
    last = batch.steps_back == 0
    popularity = np.log1p(lookup(tally.learners, batch.opened[last])) / np.log1p(max(tally.most, 1))

    earlier = ((batch.steps_back > 0) & (batch.steps_back <= STEPS)).nonzero()[0]
    owner = batch.owner[earlier]
    in_sitting = history.time[earlier - batch.steps_back[earlier]] - history.time[earlier] < SITTING
    stride = batch.opened[earlier - 1] - batch.opened[earlier]
    in_order = (stride > 0) & (stride <= NEAR_IN_CATALOGUE)
    aspects = (
        np.ones(size),
        sum_by(batch.owner[last], popularity, size),
        1 / np.maximum(opened, 1),
        sum_by(owner, in_sitting, size) / STEPS,
        (sum_by(owner, in_order, size) + 0.5) / (np.bincount(owner, minlength=size) + 1),
    )
    situation: Floats = np.column_stack(aspects) * (opened > 0)[:, None]
    return situation
