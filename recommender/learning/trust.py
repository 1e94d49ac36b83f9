"""How far each member of a partition can rely on each other member's suggestions (ELSA)."""

import numpy as np

from recommender.arrays import Floats

HORIZON = 10
"""After this many suggestions from someone, their reputation does not matter (ELSA's H)."""
PRIOR = 0.5
PRIOR_WEIGHT = 10
SERVING_PRECISION = 0.01
MOST_ROUNDS = 500


def trust(
    suggested: Floats,
    taken: Floats,
    prior_weight: float = PRIOR_WEIGHT,
    precision: float = SERVING_PRECISION,
) -> Floats:
    """Returns each student s's trust in each peer t, from t's suggestions and those s took.

    Without the prior, one taken suggestion would in the end give its author everyone's full trust.
    """
    others = 1 - np.eye(suggested.shape[-1], dtype=suggested.dtype)
    alpha = np.minimum(suggested / HORIZON, 1)
    own_experience = alpha * taken / np.maximum(suggested, 1) * others
    hearsay = (1 - alpha) * others
    tau: Floats = np.broadcast_to(PRIOR * others, suggested.shape)
    for _ in range(MOST_ROUNDS):
        # The diagonal is 0, so the product already leaves out s and t as go-betweens.
        weights = tau.sum(axis=-1, keepdims=True) - tau + prior_weight
        reputation = (tau @ tau + prior_weight * PRIOR) / np.maximum(weights, 1e-12)
        before, tau = tau, own_experience + hearsay * reputation
        if np.abs(tau - before).max(initial=0) < precision:
            break
    return tau
