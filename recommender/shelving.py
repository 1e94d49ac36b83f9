"""One student's home page: the main list, and shelves by course and by top category (ELSA)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Ints, distinct
from recommender.batch import Batch
from recommender.course_filter import CourseFilter
from recommender.evidence.community import from_partitions, from_peers, interest_here
from recommender.evidence.popularity import most_popular_on
from recommender.ranking import DEPTH, Ranking, argue, find_candidates


class Shelving(NamedTuple):
    ranking: Ranking
    main: Ints
    courses: list[Ints]
    """The pairs on each course's shelf."""
    shelves: dict[int, Ints]
    """Pairs by category, the strongest interest first. No pair appears twice."""


def shelve(
    batch: Batch,
    program: Program,
    limit: int,
    shelf_length: int,
    course_filters: Sequence[CourseFilter],
) -> Shelving:
    """Fills one student's main list, and then their shelves, with no object twice."""
    interest = interest_here(batch)[0]
    top = (-interest).argsort(kind="stable")[: batch.students.shelves[0]]
    top = top[interest[top] > 0]
    subjects = batch.snapshot.content.categories.subjects[top]
    on_subject, shelf, _ = most_popular_on(batch, np.zeros_like(top), subjects, DEPTH)
    main = find_candidates(batch, program, limit)
    keys = np.concatenate((main, on_subject, from_peers(batch)[0], from_partitions(batch)[0]))
    ranking = argue(batch, distinct(keys), program)

    candidates = ranking.candidates
    shown = ranking.best(limit, candidates.among(main))
    free = np.ones(len(candidates), bool)
    free[shown] = False
    courses = []
    for course_filter in course_filters:
        taught = batch.snapshot.catalogue.canonical(np.array(course_filter.taught, np.int64))
        belongs = course_filter.suggests(candidates) | np.isin(candidates.object, taught)
        courses.append(ranking.best(shelf_length, belongs & free))
        free[courses[-1]] = False
    shelves = {}
    for number, category in enumerate(top.tolist()):
        belongs = batch.category(candidates.object) == category
        if subjects[number]:
            belongs |= candidates.among(on_subject[shelf == number])
        if len(pairs := ranking.best(shelf_length, belongs & free)):
            shelves[category], free[pairs] = pairs, False
    return Shelving(ranking, shown, courses, shelves)
