"""What similar students liked (rule O1) or disliked."""

import numpy as np

from recommender.arguments.program import Scale
from recommender.arrays import Floats, Ints, join, locate, max_by, ramp
from recommender.evidence.case import Batch, Case, Facts, Finding, Method
from recommender.evidence.witness import with_one_witness
from recommender.history import POOR_RATING, Relation

ALPHA = 0.4
"""Students are similar above this cosine, and fully so from ALIKE."""
ALIKE = 0.95
OBJECTS_PER_PEER = 30


def _reach(batch: Batch) -> tuple[Ints, Floats, Ints]:
    """For each recent object of each peer: its key, the peer's similarity, its history position."""
    peers, opened = batch.snapshot.similar_students, batch.snapshot.history.objects
    student, link = peers.lists.expand(batch.students.ids)
    peer, at = opened.expand(peers.lists.items[link], OBJECTS_PER_PEER)
    similarity = ramp(peers.value[link], ALPHA, ALIKE)
    return join(student[peer], opened.items[at]), similarity[peer], at


def propose(batch: Batch, depth: int) -> Ints:
    keys, similarity, at = _reach(batch)
    return batch.strongest(keys, similarity * batch.snapshot.history.liking(at), depth)


def find(case: Case) -> dict[str, Finding]:
    history = case.snapshot.history
    keys, similarity, at = _reach(case.batch)
    entries, pairs = locate(case.keys, keys)
    similarity, at = similarity[entries], at[entries]
    liking = history.liking(at)
    distaste = similarity * (history.rating[at] <= POOR_RATING)

    def facts(entry: int) -> Facts:
        agreeing = (pairs == pairs[entry]) & (similarity > 0) & (liking >= liking[entry])
        relation = Relation.RATED_WELL if liking[entry] == 1 else Relation.OPENED
        return Facts(relation=relation, learners=int(np.count_nonzero(agreeing)))

    similar, liked = with_one_witness(len(case), pairs, (similarity, liking), facts)
    return {
        "similar_student": similar,
        "similar_student_liked": liked,
        "similar_students_disliked": Finding(
            max_by(pairs, distaste, len(case)),
            lambda pair: Facts(learners=int(np.count_nonzero(distaste[pairs == pair]))),
        ),
    }


METHOD = Method(
    dict.fromkeys(
        ("similar_student", "similar_student_liked", "similar_students_disliked"), Scale.GRADED
    ),
    find,
    propose,
)
