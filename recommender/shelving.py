"""One student's home page: the main list, and shelves by course and by top category (ELSA)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Ints, distinct
from recommender.evidence.batch import Batch
from recommender.evidence.community import from_partitions, from_peers, interest_here
from recommender.evidence.popularity import from_shelves
from recommender.ranking import DEPTH, Debate, argue, candidates
from recommender.syllabus import Syllabus


class Shelving(NamedTuple):
    debate: Debate
    main: Ints
    courses: list[Ints]
    """Pairs for each syllabus."""
    shelves: dict[int, Ints]
    """Pairs by category, the strongest interest first. No pair appears twice."""


def shelve(
    batch: Batch, program: Program, limit: int, shelf_length: int, syllabuses: Sequence[Syllabus]
) -> Shelving:
    interest = interest_here(batch)[0]
    top = (-interest).argsort(kind="stable")[: batch.students.shelves[0]]
    top = top[interest[top] > 0]
    subjects = batch.snapshot.content.categories.subjects[top]
    on_subject, shelf, _ = from_shelves(batch, np.zeros_like(top), subjects, DEPTH)
    main = candidates(batch, program, limit)
    keys = np.concatenate((main, on_subject, from_peers(batch)[0], from_partitions(batch)[0]))
    debate = argue(batch, distinct(keys), program)

    case = debate.case
    shown = debate.best(limit, case.among(main))
    free = np.ones(len(case), bool)
    free[shown] = False
    courses = []
    for syllabus in syllabuses:
        taught = batch.snapshot.catalogue.firsts(np.array(syllabus.taught, np.int64))
        belongs = syllabus.suggests(case) | np.isin(case.object, taught)
        courses.append(debate.best(shelf_length, belongs & free))
        free[courses[-1]] = False
    shelves = {}
    for number, category in enumerate(top.tolist()):
        belongs = batch.category(case.object) == category
        if subjects[number]:
            belongs |= case.among(on_subject[shelf == number])
        if len(pairs := debate.best(shelf_length, belongs & free)):
            shelves[category], free[pairs] = pairs, False
    return Shelving(debate, shown, courses, shelves)
