"""Objects that resemble one the student liked (rule K1) or disliked."""

import numpy as np

from recommender.arrays import Floats, best_of, max_by, ramp, rank_in_group
from recommender.batch import RECENT_OBJECTS, Batch, NeighbourLinks, Vote, once_per_batch
from recommender.history import POOR_RATING
from recommender.method import Candidates, Finding, Method, graded
from recommender.witness import with_one_witness

BETA = 0.2
"""Objects are similar above this cosine, and fully so from ALIKE."""
ALIKE = 0.7
RECENT_RATINGS = 30


@once_per_batch
def _similar(batch: Batch) -> NeighbourLinks:
    """Links recent and rated objects to similar ones. The relevance is their cosine."""
    anchors = batch.steps_back < RECENT_OBJECTS
    rated = (batch.students.history.rating > 0).nonzero()[0]
    anchors[rated[rank_in_group(batch.owner[rated]) < RECENT_RATINGS]] = True
    anchors &= batch.citable
    return batch.follow_links(
        batch.snapshot.content.similar, anchors.nonzero()[0], np.ones(len(anchors))
    )


def _recent(batch: Batch) -> NeighbourLinks:
    similar = _similar(batch)
    weight = np.zeros(len(batch.owner))
    weight[batch.anchors] = batch.freshness[batch.anchors]
    return similar._replace(
        relevance=weight[similar.anchor] * ramp(similar.relevance, BETA / 2, 1) ** 2
    )


def _liked(batch: Batch) -> tuple[Floats, Floats]:
    similar = _similar(batch)
    return ramp(similar.relevance, BETA, ALIKE), batch.students.history.liking[similar.anchor]


def vote(batch: Batch) -> list[Vote]:
    keys, (similarity, liking) = _similar(batch).keys, _liked(batch)
    return [Vote(keys, _recent(batch).relevance, 0.6), Vote(keys, similarity * liking**4, 0.3)]


def find(candidates: Candidates) -> dict[str, Finding]:
    entries, pairs = candidates.locate(_similar(candidates.batch).keys)
    anchor = _similar(candidates.batch).anchor[entries]
    similarity, liking = (strength[entries] for strength in _liked(candidates.batch))
    similar, liked = with_one_witness(
        len(candidates),
        pairs,
        (similarity, liking),
        lambda entry: candidates.anchor_facts(anchor[entry]),
    )
    distaste = similarity * (candidates.students.history.rating[anchor] <= POOR_RATING)
    return {
        "similar_object": similar,
        "liked_similar_object": liked,
        "like_recent": candidates.total(_recent(candidates.batch), (0.05, 2)),
        "like_one_disliked": Finding(
            max_by(pairs, distaste, len(candidates)),
            lambda pair: candidates.anchor_facts(anchor[best_of(pair, pairs, distaste)]),
        ),
    }


METHOD = Method(
    "similar objects",
    graded("similar_object", "liked_similar_object", "like_recent", "like_one_disliked"),
    find,
    vote,
    relating=("like_recent",),
    position=9,
)
