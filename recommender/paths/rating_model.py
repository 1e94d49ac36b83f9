"""A Gaussian process over one learner's ratings, which guesses how they would rate other paths."""

from itertools import product
from typing import NamedTuple

import numpy as np

from recommender.arrays import Floats, Ints

NOISE = 0.6
"""The variance of a rating that is about neither a path's topic nor its shape."""
SHARPNESS = 2.0
VARIANCES = (0.1, 0.4, 1.0)
"""The variances tried for topic and for shape. Learners differ in which they care about."""


class Features(NamedTuple):
    topics: Floats
    shapes: Floats
    """In standard deviations, and scaled so that a typical row has length 1."""

    def take(self, rows: Ints | slice) -> "Features":
        return Features(self.topics[rows], self.shapes[rows])


def _kernel(ours: Features, theirs: Features, variances: tuple[float, float]) -> Floats:
    topic = np.exp(SHARPNESS * (ours.topics @ theirs.topics.T - 1))
    kernel: Floats = variances[0] * topic + variances[1] * (ours.shapes @ theirs.shapes.T)
    return kernel


class RatingModel:
    def __init__(self, rated: Features, ratings: Floats) -> None:
        self.rated = rated
        surprise = ratings - (ratings.mean() if len(ratings) else 0)
        options = list(product(VARIANCES, VARIANCES))
        noise = NOISE * np.eye(len(ratings))
        covariances = np.array([_kernel(rated, rated, option) + noise for option in options])
        inverses = np.linalg.inv(covariances)
        evidence = -(inverses @ surprise @ surprise + np.linalg.slogdet(covariances)[1]) / 2
        belief = np.exp(evidence - evidence.max())
        topic, shape = (belief @ np.array(options) / belief.sum()).tolist()
        self.variances = topic, shape
        self.inverse = np.linalg.inv(_kernel(rated, rated, self.variances) + noise).astype(
            np.float32
        )
        self.weights = self.inverse @ surprise.astype(np.float32)

    def guess(self, paths: Features) -> tuple[Floats, Floats]:
        """Predicts how far above the learner's mean each path would be rated, with the variance."""
        cross = _kernel(paths, self.rated, self.variances)
        prior = self.variances[0] + self.variances[1] * np.square(paths.shapes).sum(axis=1)
        return cross @ self.weights, np.maximum(
            prior - ((cross @ self.inverse) * cross).sum(axis=1), 0
        )

    def covariance(self, paths: Features) -> Floats:
        cross = _kernel(paths, self.rated, self.variances)
        covariance: Floats = _kernel(paths, paths, self.variances) - cross @ self.inverse @ cross.T
        return covariance
