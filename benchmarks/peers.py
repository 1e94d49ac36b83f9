"""The recommenders that Ergo is measured beside, each tuned on a further split of its training."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from warnings import catch_warnings

import numpy as np
from implicit.als import AlternatingLeastSquares
from implicit.nearest_neighbours import BM25Recommender, CosineRecommender
from scipy.sparse import csr_matrix

from benchmarks.splits import Log, last_step
from recommender.arrays import Floats

Lists = dict[str, list[str]]
TOP = 10

ALS = [
    partial(AlternatingLeastSquares, factors, regularisation, alpha, iterations=15, random_state=0)
    for factors in (32, 96)
    for regularisation in (3, 30, 100)
    for alpha in (5, 20)
]
ITEM_KNN = [
    *(partial(CosineRecommender, neighbours) for neighbours in (10, 50, 200)),
    *(
        partial(BM25Recommender, neighbours, 1.2, b)
        for neighbours in (10, 50, 200)
        for b in (0.3, 0.75)
    ),
]


def ndcg(lists: Lists, answers: dict[str, str]) -> Floats:
    """Returns the NDCG of each student tested. One who got no list scores 0."""
    found = ((lists.get(student, []), answer) for student, answer in answers.items())
    return np.array(
        [1 / np.log2(own.index(answer) + 2) if answer in own else 0.0 for own, answer in found]
    )


def _matrix(log: Log) -> tuple[csr_matrix, list[str]]:
    objects = sorted({event["object"] for events in log.values() for event in events})
    column = {identifier: at for at, identifier in enumerate(objects)}
    cells = {(row, column[e["object"]]) for row, events in enumerate(log.values()) for e in events}
    return csr_matrix((np.ones(len(cells)), tuple(zip(*cells, strict=True)))), objects


def most_popular(log: Log) -> Lists:
    matrix, objects = _matrix(log)
    order = [objects[at] for at in np.argsort(-matrix.getnnz(axis=0), kind="stable")]
    lists = {}
    for student, events in log.items():
        opened = {event["object"] for event in events}
        lists[student] = [obj for obj in order[: TOP + len(opened)] if obj not in opened][:TOP]
    return lists


def _recommend(make: Callable[[], Any], log: Log) -> Lists:
    (matrix, objects), model = _matrix(log), make()
    with catch_warnings(action="ignore"):  # Item kNN warns about a matrix that it made itself.
        model.fit(matrix, show_progress=False)
    ranked, _ = model.recommend(np.arange(len(log)), matrix, N=TOP)
    return {
        student: [objects[at] for at in row if at >= 0]
        for student, row in zip(log, ranked, strict=True)
    }


def tuned(settings: Iterable[Callable[[], Any]], log: Log) -> Lists:
    inner = last_step(log)
    best = max(
        settings, key=lambda make: ndcg(_recommend(make, inner.training), inner.answers).mean()
    )
    return _recommend(best, log)
