"""Objects that the same learners open, in whatever order."""

import numpy as np

from recommender.arrays import Bools, Floats, Ints, lookup, ramp, run_starts
from recommender.batch import Batch, NeighbourLinks, Vote, once_per_batch
from recommender.method import Candidates, Facts, Finding, Method, graded

SLOW_FADE = 0.85


@once_per_batch
def _links(batch: Batch) -> tuple[NeighbourLinks, NeighbourLinks]:
    usage, weight = batch.snapshot.usage, SLOW_FADE**batch.steps_back
    return (
        batch.follow_links(usage.together, batch.anchors, weight),
        batch.follow_links(usage.circle, batch.anchors, weight),
    )


def vote(batch: Batch) -> list[Vote]:
    return [Vote(links.keys, links.relevance, 1.5) for links in _links(batch)]


def _appeal(
    candidates: Candidates, vectors: Floats, is_placed: Bools, anchors: Ints
) -> tuple[Finding, Finding]:
    """Measures how much nearer than usual, and farther, an object is to the mean of `anchors`.

    Measured from zero, every candidate would get much the same large support, which would be its
    main reason and yet explain nothing about its rank.
    """
    batch = candidates.batch
    owner = batch.owner[anchors]
    own = lookup(candidates.snapshot.usage.appeal, batch.opened[anchors])
    own *= SLOW_FADE ** batch.steps_back[anchors, None]
    centre = np.zeros((len(candidates.students), own.shape[1]), np.float32)
    starts = run_starts(owner).nonzero()[0]
    centre[owner[starts]] = np.add.reduceat(own, starts)
    centre /= np.maximum(np.linalg.norm(centre, axis=1, keepdims=True), 1e-9)

    def facts(pair: int) -> Facts:
        theirs = owner == candidates.student[pair]
        return candidates.anchor_facts(anchors[theirs][(own[theirs] @ vectors[pair]).argmax()])

    cosine = np.einsum("ij,ij->i", vectors, centre.take(candidates.student, axis=0))
    usual = max(float(candidates.snapshot.usage.usual_appeal[0]), 0.1)
    known = np.asarray(centre.any(axis=1))[candidates.student] & is_placed
    return Finding(ramp(cosine, usual, 1), facts), Finding(known * ramp(usual - cosine, 0, usual))


def find(candidates: Candidates) -> dict[str, Finding]:
    together, circle = _links(candidates.batch)
    vectors = lookup(candidates.snapshot.usage.appeal, candidates.object)
    is_placed = np.einsum("ij,ij->i", vectors, vectors) > 0
    like_recent, unlike_recent = _appeal(candidates, vectors, is_placed, candidates.batch.anchors)
    like_last, unlike_last = _appeal(candidates, vectors, is_placed, candidates.batch.latest)
    return {
        "opened_together": candidates.total(
            together, (0.05, 20), candidates.snapshot.usage.together
        ),
        "same_circle": candidates.total(circle, (0.02, 10)),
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
    relating=("opened_together",),
    position=15,
)
