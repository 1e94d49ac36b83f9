"""Objects that the same learners open, in whatever order."""

import numpy as np

from recommender.arrays import Bools, Floats, Ints, lookup, ramp, run_starts
from recommender.evidence.batch import Batch, Reach, Vote, once_per_batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded

SLOW_FADE = 0.85


@once_per_batch
def _reaches(batch: Batch) -> tuple[Reach, Reach]:
    usage, weight = batch.snapshot.usage, SLOW_FADE**batch.steps_back
    return (
        batch.reach(usage.together, batch.anchors, weight),
        batch.reach(usage.circle, batch.anchors, weight),
    )


def vote(batch: Batch) -> list[Vote]:
    return [Vote(reach.keys, reach.pull, 1.5) for reach in _reaches(batch)]


def _appeal(
    case: Case, vectors: Floats, is_placed: Bools, anchors: Ints
) -> tuple[Finding, Finding]:
    """How far an object is nearer than usual to the mean of `anchors`, and how far farther.

    Measured from zero, every candidate would get much the same large support, which would be its
    main reason and yet explain nothing about its rank.
    """
    batch = case.batch
    owner = batch.owner[anchors]
    own = lookup(case.snapshot.usage.appeal, batch.opened[anchors])
    own *= SLOW_FADE ** batch.steps_back[anchors, None]
    taste = np.zeros((len(case.students), own.shape[1]), np.float32)
    starts = run_starts(owner).nonzero()[0]
    taste[owner[starts]] = np.add.reduceat(own, starts)
    taste /= np.maximum(np.linalg.norm(taste, axis=1, keepdims=True), 1e-9)

    def facts(pair: int) -> Facts:
        theirs = owner == case.student[pair]
        return case.anchor_facts(anchors[theirs][(own[theirs] @ vectors[pair]).argmax()])

    cosine = np.einsum("ij,ij->i", vectors, taste.take(case.student, axis=0))
    usual = max(float(case.snapshot.usage.usual_appeal[0]), 0.1)
    known = np.asarray(taste.any(axis=1))[case.student] & is_placed
    return Finding(ramp(cosine, usual, 1), facts), Finding(known * ramp(usual - cosine, 0, usual))


def find(case: Case) -> dict[str, Finding]:
    together, circle = _reaches(case.batch)
    vectors = lookup(case.snapshot.usage.appeal, case.object)
    is_placed = np.einsum("ij,ij->i", vectors, vectors) > 0
    like_recent, unlike_recent = _appeal(case, vectors, is_placed, case.batch.anchors)
    like_last, unlike_last = _appeal(case, vectors, is_placed, case.batch.latest)
    return {
        "opened_together": case.total(together, (0.05, 20), case.snapshot.usage.together),
        "same_circle": case.total(circle, (0.02, 10)),
        "appeal_like_recent": like_recent,
        "appeal_like_last": like_last,
        "appeal_unlike_recent": unlike_recent,
        "appeal_unlike_last": unlike_last,
    }


METHOD = Method(
    "use together",
    graded(
        "opened_together",
        "same_circle",
        "appeal_like_recent",
        "appeal_like_last",
        "appeal_unlike_recent",
        "appeal_unlike_last",
    ),
    find,
    vote,
)
