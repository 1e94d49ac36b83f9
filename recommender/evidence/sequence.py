"""What learners opened next, after the objects that this student opened last."""

import numpy as np

from recommender.arguments.program import Scale
from recommender.arrays import Floats, Ints, best_of, join, split, sum_by
from recommender.evidence.case import Batch, Case, Facts, Finding, Method, Reach
from recommender.history import POOR_RATING, Log
from recommender.tables import Neighbours

NEIGHBOURS = 48
RECENT_OBJECTS = 8
FADE = 0.7
"""The weight of an object, per step back in the history."""
DOUBT = 3
"""Imagined learners who went elsewhere, so that one transition out of one is not a certainty."""
TYPICAL_SHARE = 0.15


def count_transitions(log: Log) -> Neighbours:
    """Only a first opening is a transition, so a learner counts once however often they return."""
    arrivals = log.first_openings[1:]
    arrivals = arrivals[log.student[arrivals] == log.student[arrivals - 1]]
    keys, learners = np.unique(
        join(log.object[arrivals - 1], log.object[arrivals]), return_counts=True
    )
    sources, targets = split(keys)
    share = learners / (np.bincount(sources, learners)[sources] + DOUBT)
    return Neighbours.strongest(sources, targets, share, NEIGHBOURS, learners)


def _reach(batch: Batch) -> Reach:
    disliked = batch.students.history.rating <= POOR_RATING
    return batch.reach(batch.snapshot.following, (batch.steps_back < RECENT_OBJECTS) & ~disliked)


def _pull(batch: Batch, anchor: Ints, link: Ints) -> Floats:
    pull: Floats = FADE ** batch.steps_back[anchor] * batch.snapshot.following.value[link]
    return pull


def propose(batch: Batch, depth: int) -> Ints:
    reach = _reach(batch)
    return batch.strongest(reach.keys, _pull(batch, reach.anchor, reach.link), 2 * depth)


def find(case: Case) -> dict[str, Finding]:
    pairs, anchor, link = case.landing(_reach(case.batch))
    pull = _pull(case.batch, anchor, link)
    total = sum_by(pairs, pull, len(case))

    def facts(pair: int) -> Facts:
        entry = best_of(pair, pairs, pull)
        learners = case.snapshot.following.count[link[entry]]
        return case.batch.anchor_facts(anchor[entry], int(learners))

    return {"opened_next": Finding(total / (total + TYPICAL_SHARE), facts)}


METHOD = Method({"opened_next": Scale.GRADED}, find, propose)
