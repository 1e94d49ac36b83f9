"""Simulated learners. Their tastes rest on words and prerequisites, and not on Ergo's features."""

from collections.abc import Mapping

import numpy as np
from scipy.sparse.csgraph import shortest_path
from sklearn.feature_extraction.text import TfidfVectorizer

from recommender.arrays import Floats, Ints
from recommender.catalogue import Catalogue
from recommender.learning.matrices import matrix_of
from recommender.paths.ordering import depths, in_order

TASTES = ("words", "region", "leaps", "climbs", "near home", "words and leaps")
NOISE = 0.7
OPENED = 12


class World:
    def __init__(self, catalogue: Catalogue, texts: Mapping[int, str], pool: Ints) -> None:
        size, self.pool = len(catalogue), pool
        words = TfidfVectorizer(stop_words="english", sublinear_tf=True)
        vectors = words.fit_transform([texts.get(obj, "") for obj in range(size)])
        self.likeness: Floats = (vectors @ vectors.T).toarray()
        requires = matrix_of(catalogue.requires, 1, (size, size))
        self.hops: Floats = np.minimum(shortest_path(requires, directed=False, unweighted=True), 12)

        def needs(obj: int) -> list[int]:
            return list(catalogue.requires[obj].tolist())

        depth = depths(in_order(range(1, size), needs), needs)
        self.depth = np.array([depth.get(obj, 0) for obj in range(size)])


class Learner:
    def __init__(self, world: World, seed: int) -> None:
        self.world, self.chance = world, np.random.default_rng(seed)
        self.taste = TASTES[seed % len(TASTES)]
        home, self.favourite = self.chance.integers(1, len(world.depth), 2)
        self.history: Ints = self.chance.permutation(
            (-world.likeness[home]).argsort()[: 3 * OPENED]
        )[:OPENED]
        self.scales = {
            part: (appeal.mean(), appeal.std())
            for part in self.taste.split(" and ")
            if len(appeal := self._appeal(part, world.pool))
        }

    def _appeal(self, taste: str, paths: Ints) -> Floats:
        world = self.world
        if taste == "words":
            theme = (-world.likeness[self.favourite]).argsort()[: len(world.depth) // 40]
            return np.asarray(np.sqrt(world.likeness[theme].mean(axis=0))[paths].mean(axis=1))
        if taste == "region":
            return np.asarray(-world.hops[self.favourite][paths].mean(axis=1))
        if taste == "leaps":
            return np.asarray(-world.likeness[paths[:, 1:], paths[:, :-1]].mean(axis=1))
        if taste == "climbs":
            return np.asarray(world.depth[paths[:, -1]] - world.depth[paths[:, 0]], float)
        return -self.unexpectedness(paths)

    def true_ratings(self, paths: Ints) -> Floats:
        """Rates paths without noise. A random one gets about 2.5, with a deviation of 1."""
        parts = [
            (self._appeal(part, paths) - mean) / sd for part, (mean, sd) in self.scales.items()
        ]
        return np.asarray(np.clip(2.5 + np.sum(parts, axis=0) / len(parts) ** 0.5, 0, 5))

    def ratings(self, paths: Ints) -> Floats:
        noisy = self.true_ratings(paths) + self.chance.normal(0, NOISE, len(paths))
        return np.asarray(np.clip(noisy.round(), 0, 5))

    def unexpectedness(self, paths: Ints) -> Floats:
        """Returns the mean distance in words from a path's objects to the nearest opened one."""
        return np.asarray(1 - self.world.likeness[self.history].max(axis=0)[paths].mean(axis=1))
