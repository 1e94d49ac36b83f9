"""The paper's operators: breeding paths' genes, and finding real paths by dynamic time warping."""

from typing import NamedTuple

import numpy as np

from recommender.arrays import Floats, Ints


class Breeding(NamedTuple):
    tournament: int = 2
    mutation: float = 0.1
    """The chance for each edge to be replaced by one from the pool."""


PLAIN = Breeding()


def breed(
    parents: Floats,
    ratings: Floats,
    pool: Floats,
    count: int,
    rng: np.random.Generator,
    how: Breeding = PLAIN,
) -> Floats:
    """Breeds offspring by tournaments, one-point crossover and mutation.

    Genes are arrays of (path, edge, difference).
    """
    edges = parents.shape[1]
    entrants = rng.integers(len(parents), size=(2, count, how.tournament))
    first, second = np.take_along_axis(entrants, ratings[entrants].argmax(axis=2)[..., None], 2)
    is_from_first = np.arange(edges) < rng.integers(1, edges, size=(count, 1))
    offspring = np.where(is_from_first[..., None], parents[first[:, 0]], parents[second[:, 0]])
    mutated = rng.random((count, edges)) < how.mutation
    strangers = pool[rng.integers(len(pool), size=count), rng.integers(edges, size=count)]
    return np.where(mutated[..., None], strangers[:, None], offspring)


def warping_distances(ours: Floats, theirs: Floats) -> Floats:
    """Returns the distance from each of our paths to each of theirs (equations 11 and 12)."""
    edges = ours.shape[1]
    total = np.full((edges + 1, edges + 1, len(ours), len(theirs)), np.inf, np.float32)
    total[0, 0] = 0
    for i, j in np.ndindex(edges, edges):
        a, b = ours[:, i], theirs[:, j]
        squared = np.square(a).sum(axis=1)[:, None] + np.square(b).sum(axis=1) - 2 * a @ b.T
        before = np.minimum(np.minimum(total[i, j + 1], total[i + 1, j]), total[i, j])
        total[i + 1, j + 1] = np.sqrt(np.maximum(squared, 0)) + before
    distances: Floats = total[edges, edges]
    return distances


def retrieve(offspring: Floats, pool: Floats) -> Ints:
    """Finds the nearest real path to each offspring, and never the same one twice."""
    distances, found = warping_distances(offspring, pool), []
    for row in distances[: len(pool)]:
        found.append(row.argmin())
        distances[:, found[-1]] = np.inf
    return np.array(found, np.int64)
