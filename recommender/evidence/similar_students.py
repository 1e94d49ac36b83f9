"""What similar students liked (rule O1) or disliked."""

import numpy as np

from recommender.arrays import Floats, Ints, max_by, ramp
from recommender.batch import Batch, Vote, once_per_batch
from recommender.history import POOR_RATING, Relation
from recommender.method import Candidates, Facts, Finding, Method, graded
from recommender.witness import with_one_witness

ALPHA = 0.4
"""Students are similar above this cosine, and fully so from ALIKE."""
ALIKE = 0.95
OBJECTS_PER_PEER = 20


@once_per_batch
def _objects_of_peers(batch: Batch) -> tuple[Ints, Floats, Ints]:
    """Returns (key, similarity, place in the history) for each peer's recent objects."""
    peers, opened = batch.snapshot.community.similar_students, batch.snapshot.usage.history.objects
    student, link = peers.lists.expand(batch.students.learned_ids)
    peer, at = opened.expand(peers.lists.items[link], OBJECTS_PER_PEER)
    similarity = ramp(peers.value[link], ALPHA, ALIKE)
    return batch.key(student[peer], opened.items[at]), similarity[peer], at


def vote(batch: Batch) -> list[Vote]:
    keys, similarity, at = _objects_of_peers(batch)
    return [Vote(keys, similarity * batch.snapshot.usage.history.liking[at], 0.3)]


def find(candidates: Candidates) -> dict[str, Finding]:
    history = candidates.snapshot.usage.history
    keys, similarity, at = _objects_of_peers(candidates.batch)
    entries, pairs = candidates.locate(keys)
    similarity, at = similarity[entries], at[entries]
    liking = history.liking[at]
    distaste = similarity * (history.rating[at] <= POOR_RATING)

    def facts(entry: int) -> Facts:
        agreeing = (pairs == pairs[entry]) & (similarity > 0) & (liking >= liking[entry])
        relation = Relation.RATED_WELL if liking[entry] == 1 else Relation.OPENED
        return Facts(relation=relation, learners=int(np.count_nonzero(agreeing)))

    similar, liked = with_one_witness(len(candidates), pairs, (similarity, liking), facts)
    return {
        "similar_student": similar,
        "similar_student_liked": liked,
        "similar_students_disliked": Finding(
            max_by(pairs, distaste, len(candidates)),
            lambda pair: Facts(learners=int(np.count_nonzero(distaste[pairs == pair]))),
        ),
    }


METHOD = Method(
    "similar students",
    graded("similar_student", "similar_student_liked", "similar_students_disliked"),
    find,
    vote,
    position=8,
)
