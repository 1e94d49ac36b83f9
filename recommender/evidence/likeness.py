"""Objects that resemble one the student liked (rule K1) or disliked."""

from recommender.arguments.program import Scale
from recommender.arrays import Floats, Ints, best_of, max_by, ramp, rank_in_group
from recommender.evidence.case import Batch, Case, Finding, Method, Reach
from recommender.evidence.witness import with_one_witness
from recommender.history import POOR_RATING

BETA = 0.2
"""Objects are similar above this cosine, and fully so from ALIKE."""
ALIKE = 0.7
RECENT_OBJECTS = 8
RECENT_RATINGS = 30


def _reach(batch: Batch) -> Reach:
    anchors = batch.steps_back < RECENT_OBJECTS
    rated = (batch.students.history.rating > 0).nonzero()[0]
    anchors[rated[rank_in_group(batch.owner[rated]) < RECENT_RATINGS]] = True
    return batch.reach(batch.snapshot.similar_objects, anchors)


def _similarity(batch: Batch, link: Ints) -> Floats:
    return ramp(batch.snapshot.similar_objects.value[link], BETA, ALIKE)


def propose(batch: Batch, depth: int) -> Ints:
    reach = _reach(batch)
    pull = _similarity(batch, reach.link) * batch.students.history.liking(reach.anchor)
    return batch.strongest(reach.keys, pull, depth)


def find(case: Case) -> dict[str, Finding]:
    batch, history = case.batch, case.students.history
    pairs, anchor, link = case.landing(_reach(batch))
    similarity = _similarity(batch, link)
    similar, liked = with_one_witness(
        len(case),
        pairs,
        (similarity, history.liking(anchor)),
        lambda entry: batch.anchor_facts(anchor[entry]),
    )
    distaste = similarity * (history.rating[anchor] <= POOR_RATING)
    return {
        "similar_object": similar,
        "liked_similar_object": liked,
        "like_one_disliked": Finding(
            max_by(pairs, distaste, len(case)),
            lambda pair: batch.anchor_facts(anchor[best_of(pair, pairs, distaste)]),
        ),
    }


METHOD = Method(
    dict.fromkeys(("similar_object", "liked_similar_object", "like_one_disliked"), Scale.GRADED),
    find,
    propose,
)
