"""Objects that the same learners open, in whatever order."""

import numpy as np

from recommender.arrays import Floats, Ints, lookup, ramp
from recommender.evidence.batch import Batch, Reach, Vote, once_per_batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded

SLOW_FADE = 0.85
FAINTEST_APPEAL = 0.05


@once_per_batch
def _reaches(batch: Batch) -> tuple[Reach, Reach]:
    usage, weight = batch.snapshot.usage, SLOW_FADE**batch.steps_back
    return (
        batch.reach(usage.together, batch.anchors, weight),
        batch.reach(usage.circle, batch.anchors, weight),
    )


def vote(batch: Batch) -> list[Vote]:
    return [Vote(reach.keys, reach.pull, 1.5) for reach in _reaches(batch)]


def _appeal(case: Case, vectors: Floats, anchors: Ints) -> Finding:
    """The cosine between each object and the mean of its student's `anchors`."""
    batch = case.batch
    owner = batch.owner[anchors]
    own = lookup(case.snapshot.usage.appeal, batch.opened[anchors])
    own *= SLOW_FADE ** batch.steps_back[anchors, None]
    taste = np.zeros((len(case.students), own.shape[1]), np.float32)
    np.add.at(taste, owner, own)
    taste /= np.maximum(np.linalg.norm(taste, axis=1, keepdims=True), 1e-9)

    def facts(pair: int) -> Facts:
        theirs = owner == case.student[pair]
        return case.anchor_facts(anchors[theirs][(own[theirs] @ vectors[pair]).argmax()])

    cosine = np.einsum("ij,ij->i", vectors, taste[case.student])
    return Finding(ramp(cosine, FAINTEST_APPEAL, 1), facts)


def find(case: Case) -> dict[str, Finding]:
    together, circle = _reaches(case.batch)
    vectors = lookup(case.snapshot.usage.appeal, case.object)
    return {
        "opened_together": case.total(together, (0.05, 20), case.snapshot.usage.together),
        "same_circle": case.total(circle, (0.02, 10)),
        "appeal_like_recent": _appeal(case, vectors, case.batch.anchors),
        "appeal_like_last": _appeal(case, vectors, case.batch.latest),
    }


METHOD = Method(
    "use together",
    graded("opened_together", "same_circle", "appeal_like_recent", "appeal_like_last"),
    find,
    vote,
)
