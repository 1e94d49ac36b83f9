"""Finds what companions opened next.

A companion opened the student's latest object at about the same time. Classes move through their
material together, and material changes over the years. A table of all transitions sees neither.
"""

import numpy as np

from recommender.arrays import Floats, Ints, join, log_scale, rank_in_group, split, sum_by
from recommender.batch import LONG_AGO, Batch, NeighbourLinks, Vote, once_per_batch
from recommender.history import DAY
from recommender.method import Candidates, Facts, Finding, Method, graded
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
def _onward(batch: Batch) -> tuple[NeighbourLinks, Floats]:
    """Finds what companions went on to.

    The links are weighted by closeness in time, and the second result by likeness of route.
    """
    first_openings, anchor = batch.snapshot.usage.first_openings, batch.latest
    student, start = batch.owner[anchor], batch.opened[anchor]
    tick = batch.students.history.time[anchor] // TICK
    visit = first_openings.visits.searchsorted(join(start, tick))[:, None] + np.arange(
        -EACH_SIDE, EACH_SIDE
    )
    visited, then = split(first_openings.visits.take(visit, mode="clip"))
    position = first_openings.position.take(visit, mode="clip")
    real = (visit >= 0) & (visit < len(first_openings.visits)) & (visited == start[:, None])
    real &= first_openings.student[position] != batch.students.ids[student, None]
    row, column = real.nonzero()
    position, student = position[row, column], student[row]
    closeness = (1 + np.abs(then[row, column] - tick[row]) * TICK / DAY) ** -0.5

    steps = position[:, None] + np.arange(-STEPS, STEPS + 1)
    own = (steps >= 0) & (steps < len(first_openings.student))
    own &= first_openings.student.take(steps, mode="clip") == first_openings.student[position, None]
    keys = batch.key(student[:, None], first_openings.object.take(steps, mode="clip"))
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
        relevance: Floats = (weight / total[student])[companion] * ONWARD_FADE**place
        return relevance

    by_time = shares(closeness * likeness, 0.3)
    links = NeighbourLinks(
        keys[companion, STEPS + 1 + step], by_time, anchor[row[companion]], companion
    )
    return links, shares(likeness**4 * (likeness > SIMILAR_ROUTE) * (0.2 + closeness), 0.1)


@once_per_batch
def _meanwhile(batch: Batch) -> Ints:
    """Returns the keys of what others opened around the time of each student's last event."""
    first_openings, last = batch.snapshot.usage.first_openings, (batch.steps_back == 0).nonzero()[0]
    student, tick = batch.owner[last], batch.students.history.time[last] // TICK
    moment = first_openings.moments.searchsorted(tick << 32)[:, None] + np.arange(-NEARBY, NEARBY)
    then, position = split(first_openings.moments.take(moment, mode="clip"))
    real = (
        (moment >= 0)
        & (moment < len(first_openings.moments))
        & (abs(then - tick[:, None]) < WEEK / TICK)
    )
    return batch.key(student[:, None], first_openings.object[position]).compress(real.ravel())


def vote(batch: Batch) -> list[Vote]:
    links, by_route = _onward(batch)
    return [
        Vote(links.keys, links.relevance + by_route, 1.2),
        Vote(_meanwhile(batch), np.ones(len(_meanwhile(batch))), 0.2),
    ]


def find(candidates: Candidates) -> dict[str, Finding]:
    links, by_route = _onward(candidates.batch)
    meanwhile = sum_by(candidates.locate(_meanwhile(candidates.batch))[1], None, len(candidates))

    def counted(relevance: Floats) -> Finding:
        finding = candidates.total(links._replace(relevance=relevance), SHARES)

        def facts(pair: int) -> Facts:
            learners = int(np.count_nonzero(relevance[links.keys == candidates.keys[pair]]))
            return finding.facts(pair)._replace(learners=learners)

        return Finding(finding.strength, facts)

    return {
        "companions_went_on": counted(links.relevance),
        "same_route": counted(by_route),
        "opened_meanwhile": Finding(
            log_scale(meanwhile, 1, NEARBY), lambda pair: Facts(learners=int(meanwhile[pair]))
        ),
    }


METHOD = Method(
    "companions",
    graded("companions_went_on", "same_route", "opened_meanwhile"),
    find,
    vote,
    position=14,
)
