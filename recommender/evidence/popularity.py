"""How many learners have opened an object."""

import numpy as np

from recommender.arguments.program import Scale
from recommender.arrays import Ints, contains, join, rank_in_group
from recommender.evidence.case import Batch, Case, Facts, Finding, Method
from recommender.tables import ANY_LANGUAGE


def from_shelves(batch: Batch, students: Ints, topics: Ints, depth: int) -> Ints:
    """For each (student, topic), the most popular unopened objects, in each of their languages."""
    people = batch.students
    asked, positions = people.reads.expand(students)
    everyone = np.arange(len(students))
    preferring = everyone[people.language[students] > 0]
    # Someone who names their languages may also be offered objects whose language is unknown.
    otherwise = np.where(people.reads.lengths[students] > 0, 0, ANY_LANGUAGE)
    languages = np.concatenate(
        (otherwise, people.language[students[preferring]], people.reads.items[positions])
    )
    asked = np.concatenate((everyone, preferring, asked))
    students = students[asked]
    ruled_out = people.history.objects.lengths + people.rejected.lengths
    shelf, objects = batch.snapshot.shelves.front(
        topics[asked], languages, depth + ruled_out[students]
    )
    keys = join(students[shelf], objects)
    fresh = ~contains(batch.opened, keys) & ~contains(people.rejected.keys(), keys)
    return keys[fresh][rank_in_group(shelf[fresh]) < depth]


def propose(batch: Batch, depth: int) -> Ints:
    everyone = np.arange(len(batch.students))
    return from_shelves(batch, everyone, np.zeros_like(everyone), depth)


def find(case: Case) -> dict[str, Finding]:
    tally = case.snapshot.tally.learners
    learners = tally.take(case.object, mode="clip")
    strength = np.log1p(learners) / np.log1p(max(tally.max(), 1))
    return {"popularity": Finding(strength, lambda pair: Facts(learners=int(learners[pair])))}


METHOD = Method({"popularity": Scale.GRADED}, find, propose)
