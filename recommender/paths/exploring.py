"""The next generation of paths: offspring of what was rated, screened by a model of the ratings."""

from typing import NamedTuple

import numpy as np

from recommender.arrays import Bools, Floats, Ints, join
from recommender.paths.genetics import breed, retrieve
from recommender.paths.rating_model import NOISE, Features, RatingModel
from recommender.tables.graph import NODES, Graph, Pool

GENERATION = 8
OFFSPRING = 64
SHORTLIST = 200
OPTIMISM = 0.7
"""Standard deviations of doubt that count in a path's favour."""
FAMILIAR = 0.5
"""The share of the pool, nearest the learner's history, that is passed over."""
HISTORY = 50
RATINGS_HEEDED = 120
MOST_SHARED = 2
"""The objects that two paths of one generation may have in common."""


class PathHistory(NamedTuple):
    """What one learner has been shown, has rated and has opened."""

    paths: Ints
    """Every path that was shown."""
    ratings: Floats
    """Each path's rating, or NaN if it was passed over."""
    history: Ints
    """What the learner opened, latest first."""


def unseen(paths: Ints, shown: Ints) -> Bools:
    """Tells which paths have not been shown. The same objects in another order count as shown."""

    def keys(rows: Ints) -> Ints:
        ordered = np.sort(rows, axis=1)
        mixed: Ints = join(ordered[:, 0], ordered[:, 1]) * 1_000_003 ^ join(
            ordered[:, 2], ordered[:, 3]
        )
        return mixed

    return ~np.isin(keys(paths), keys(shown))


def unexpectedness(graph: Graph, paths: Ints, history: Ints) -> Floats:
    """Returns the mean distance from each path's objects to the nearest opened object."""
    history = history[history < len(graph)][:HISTORY]
    if not len(history):
        return np.zeros(len(paths), np.float32)
    objects, place = np.unique(paths, return_inverse=True)
    nearness = graph.topic[objects].astype(np.float32) @ graph.topic[history].astype(np.float32).T
    distance: Floats = 1 - nearness.max(axis=1)[place].reshape(paths.shape).mean(axis=1)
    return distance


def next_generation(graph: Graph, pool: Pool, past: PathHistory, rng: np.random.Generator) -> Ints:
    """Chooses the next paths to show from `pool`. There are fewer, or none, if it runs out."""
    pool = pool.take(unseen(pool.paths, past.paths))
    if not len(pool):
        return np.empty((0, NODES), np.int32)
    is_rated = ~np.isnan(past.ratings) & (past.paths < len(graph)).all(axis=1)
    parents = graph.described(past.paths[is_rated][-RATINGS_HEEDED:])
    ratings = past.ratings[is_rated][-RATINGS_HEEDED:]
    features, surprise = _features(graph, pool + parents, past.history)
    model = RatingModel(features.take(slice(len(pool), None)), ratings)

    surprise = surprise[: len(pool)]
    bar = np.quantile(surprise, FAMILIAR * (len(pool) > SHORTLIST))
    rows = rng.permutation(np.flatnonzero(surprise >= bar))
    if len(parents):
        mean, variance = model.guess(features.take(rows))
        rows = rows[(-mean - OPTIMISM * np.sqrt(variance)).argsort(kind="stable")]
    rows = rows[:SHORTLIST]
    if len(parents):
        offspring = breed(parents.genes, ratings, pool.genes, OFFSPRING, rng)
        rows = rows[retrieve(offspring, pool.genes[rows])]
    chosen: Ints = pool.paths[rows[_screen(model, features.take(rows), pool.paths[rows])]]
    return chosen


def _features(graph: Graph, pool: Pool, history: Ints) -> tuple[Features, Floats]:
    surprise = unexpectedness(graph, pool.paths, history)
    era = graph.era[pool.paths]
    leaps = pool.genes[:, :, :2].mean(axis=1)
    shapes = np.column_stack(
        (leaps, pool.spread, era.mean(axis=1), era[:, -1] - era[:, 0], surprise)
    )
    shapes = (shapes - shapes.mean(axis=0)) / np.maximum(shapes.std(axis=0), 1e-6)
    return Features(pool.topics, (shapes / shapes.shape[1] ** 0.5).astype(np.float32)), surprise


def _screen(model: RatingModel, features: Features, paths: Ints) -> list[int]:
    """Picks the most promising in turn. Each pick settles some doubt about those like it."""
    mean, covariance = model.guess(features)[0], model.covariance(features)
    crowding, chosen = np.zeros(len(paths)), []
    for _ in range(GENERATION):
        promise = mean + OPTIMISM * np.sqrt(np.maximum(covariance.diagonal(), 0)) - crowding
        best = int(promise.argmax())
        if promise[best] == -np.inf:
            break
        chosen.append(best)
        covariance = covariance - np.outer(covariance[best], covariance[best]) / (
            covariance[best, best] + NOISE
        )
        shared = np.isin(paths, paths[best]).sum(axis=1)
        crowding += np.where(shared == NODES, np.inf, 100 * (shared > MOST_SHARED))
    return chosen
