"""Where those went next who opened the student's latest object at about the same time.

A class moves through its material together, and material changes over the years. A table of all
transitions sees neither.
"""

import numpy as np

from recommender.arrays import Floats, Ints, join, log_scale, rank_in_group, split, sum_by
from recommender.evidence.batch import LONG_AGO, Batch, Reach, Vote, once_per_batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded
from recommender.history import DAY
from recommender.tables.usage import TICK

EACH_SIDE = 24
NEARBY = 32
WEEK = 7 * DAY
STEPS = 6
ONWARD = 3
ONWARD_FADE = 0.35
SIMILAR_ROUTE = 0.3
SHARES = (0.005, 1)
# By recency: how much it says that a companion opened the same object.
FAMILIARITY = np.concatenate(([0], np.maximum(0.8 ** np.arange(LONG_AGO), 0.1)))


@once_per_batch
def _onward(batch: Batch) -> tuple[Reach, Floats]:
    """The pull is by closeness in time, and the tick array is by likeness of route."""
    trails, anchor = batch.snapshot.usage.trails, batch.latest
    student, start = batch.owner[anchor], batch.opened[anchor]
    tick = batch.students.history.time[anchor] // TICK
    visit = trails.visits.searchsorted(join(start, tick))[:, None] + np.arange(
        -EACH_SIDE, EACH_SIDE
    )
    visited, then = split(trails.visits.take(visit, mode="clip"))
    position = trails.position.take(visit, mode="clip")
    real = (visit >= 0) & (visit < len(trails.visits)) & (visited == start[:, None])
    real &= trails.student[position] != batch.students.ids[student, None]
    row, column = real.nonzero()
    position, student = position[row, column], student[row]
    closeness = (1 + np.abs(then[row, column] - tick[row]) * TICK / DAY) ** -0.5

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
    return reach, shares(likeness**4 * (likeness > SIMILAR_ROUTE) * (0.2 + closeness), 0.1)


@once_per_batch
def _meanwhile(batch: Batch) -> Ints:
    """The keys of what others opened just before and after each student's last event."""
    trails, last = batch.snapshot.usage.trails, (batch.steps_back == 0).nonzero()[0]
    student, tick = batch.owner[last], batch.students.history.time[last] // TICK
    moment = trails.moments.searchsorted(tick << 32)[:, None] + np.arange(-NEARBY, NEARBY)
    then, position = split(trails.moments.take(moment, mode="clip"))
    real = (
        (moment >= 0) & (moment < len(trails.moments)) & (abs(then - tick[:, None]) < WEEK / TICK)
    )
    return batch.key(student[:, None], trails.object[position]).compress(real.ravel())


def vote(batch: Batch) -> list[Vote]:
    reach, by_route = _onward(batch)
    return [
        Vote(reach.keys, reach.pull + by_route, 1.2),
        Vote(_meanwhile(batch), np.ones(len(_meanwhile(batch))), 0.2),
    ]


def find(case: Case) -> dict[str, Finding]:
    reach, by_route = _onward(case.batch)
    meanwhile = sum_by(case.locate(_meanwhile(case.batch))[1], None, len(case))

    def counted(pull: Floats) -> Finding:
        finding = case.total(reach._replace(pull=pull), SHARES)

        def facts(pair: int) -> Facts:
            learners = int(np.count_nonzero(pull[reach.keys == case.keys[pair]]))
            return finding.facts(pair)._replace(learners=learners)

        return Finding(finding.strength, facts)

    return {
        "companions_went_on": counted(reach.pull),
        "same_route": counted(by_route),
        "opened_meanwhile": Finding(
            log_scale(meanwhile, 1, NEARBY), lambda pair: Facts(learners=int(meanwhile[pair]))
        ),
    }


METHOD = Method(
    "companions", graded("companions_went_on", "same_route", "opened_meanwhile"), find, vote
)
