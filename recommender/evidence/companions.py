"""Where those went next who opened the student's latest object at about the same time.

A class moves through its material together, and material changes over the years. A table of all
transitions sees neither.
"""

import numpy as np

from recommender.arrays import Floats, join, rank_in_group, split, sum_by
from recommender.evidence.batch import LONG_AGO, Batch, Reach, Vote, once_per_batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded

EACH_SIDE = 24
STEPS = 6
ONWARD = 3
ONWARD_FADE = 0.35
SECONDS_IN_A_DAY = 86_400
SHARES = (0.005, 1)
# By recency: how much it says that a companion opened the same object.
FAMILIARITY = np.concatenate(([0], np.maximum(0.8 ** np.arange(LONG_AGO), 0.1)))


@once_per_batch
def _onward(batch: Batch) -> tuple[Reach, Floats]:
    """The pull is by closeness in time, and the second array is by likeness of route."""
    trails, anchor = batch.snapshot.usage.trails, batch.latest
    student, start = batch.owner[anchor], batch.opened[anchor]
    second = batch.students.history.time[anchor] // 1000
    visit = trails.visits.searchsorted(join(start, second))[:, None] + np.arange(
        -EACH_SIDE, EACH_SIDE
    )
    visited, then = split(trails.visits.take(visit, mode="clip"))
    position = trails.position.take(visit, mode="clip")
    real = (visit >= 0) & (visit < len(trails.visits)) & (visited == start[:, None])
    real &= trails.student[position] != batch.students.ids[student, None]
    row, column = real.nonzero()
    position, student = position[row, column], student[row]
    closeness = (1 + np.abs(then[row, column] - second[row]) / SECONDS_IN_A_DAY) ** -0.5

    steps = position[:, None] + np.arange(-STEPS, STEPS + 1)
    own = (steps >= 0) & (steps < len(trails.student))
    own &= trails.student.take(steps, mode="clip") == trails.student[position, None]
    keys = batch.key(student[:, None], trails.object.take(steps, mode="clip"))
    recency = batch.recency[keys]
    shared = (FAMILIARITY[recency] * own).sum(axis=1)
    opened = np.minimum(batch.students.history.objects.lengths[student], STEPS + 1)
    strangers = np.count_nonzero(own[:, :STEPS] & (recency[:, :STEPS] == 0), axis=1)
    likeness = np.minimum(shared / (FAMILIARITY.cumsum()[opened] + 0.3 * strangers), 1)

    companion, step = (own & (recency == 0))[:, STEPS + 1 :].nonzero()
    place = rank_in_group(companion)
    companion, step, place = companion[place < ONWARD], step[place < ONWARD], place[place < ONWARD]

    def shares(weight: Floats, doubt: float) -> Floats:
        total = sum_by(student, weight) + doubt
        pull: Floats = (weight / total[student])[companion] * ONWARD_FADE**place
        return pull

    by_time = shares(closeness * likeness, 0.3)
    reach = Reach(keys[companion, STEPS + 1 + step], by_time, anchor[row[companion]], companion)
    return reach, shares(likeness**4 * (0.2 + closeness), 0.1)


def vote(batch: Batch) -> list[Vote]:
    reach, by_route = _onward(batch)
    return [Vote(reach.keys, reach.pull + by_route, 1.2)]


def find(case: Case) -> dict[str, Finding]:
    reach, by_route = _onward(case.batch)

    def counted(finding: Finding) -> Finding:
        def facts(pair: int) -> Facts:
            learners = int(np.count_nonzero(reach.keys == case.keys[pair]))
            return finding.facts(pair)._replace(learners=learners)

        return Finding(finding.strength, facts)

    return {
        "companions_went_on": counted(case.total(reach, SHARES)),
        "same_route": counted(case.total(reach._replace(pull=by_route), SHARES)),
    }


METHOD = Method("companions", graded("companions_went_on", "same_route"), find, vote)
