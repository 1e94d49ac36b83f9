"""Maximum likelihood for a softmax over each case's columns, where column 0 is the one chosen."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import minimize, nnls

from recommender.arrays import Floats

SHRINKAGE = 1.5
"""The precision of the prior that holds each coefficient near its shipped value."""
TILT_SHRINKAGE = 1.0
NEWTON_STEPS = 6
TILT_STEPS = 25


def _likelihood(scores: Floats) -> tuple[float, Floats]:
    """Returns the negative log-likelihood, and each column's probability."""
    scores = scores - scores.max(axis=1, keepdims=True)
    odds = np.exp(scores)
    total = odds.sum(axis=1, keepdims=True)
    return float((np.log(total[:, 0]) - scores[:, 0]).sum(dtype=float)), odds / total


def fit_coefficients(
    design: Floats, offset: Floats, prior: Floats, lowest: Floats, start: Floats
) -> Floats:
    """Fits the coefficients by Newton's method, each step by non-negative least squares."""
    flat = design.reshape(-1, design.shape[2])
    chosen = design[:, 0].sum(axis=0, dtype=float)

    def assess(coefficients: Floats) -> tuple[float, Floats]:
        scores = (flat @ coefficients.astype(np.float32)).reshape(offset.shape) + offset
        loss, chance = _likelihood(scores)
        return loss + SHRINKAGE / 2 * float(np.square(coefficients - prior).sum()), chance

    current = start
    loss, chance = assess(current)
    for _ in range(NEWTON_STEPS):
        expected = (chance[:, None, :] @ design)[:, 0]
        weighted = flat * np.sqrt(chance).reshape(-1, 1)
        spread = (weighted.T @ weighted).astype(float) - expected.T.astype(float) @ expected
        # The margin covers what single precision loses in that difference.
        hessian = spread + (SHRINKAGE + 1e-4 * len(design)) * np.eye(len(prior))
        gradient = expected.sum(axis=0, dtype=float) - chosen + SHRINKAGE * (current - prior)
        root = cholesky(hessian)
        target = solve_triangular(root, hessian @ (current - lowest) - gradient, trans="T")
        step = lowest + nnls(root, target, maxiter=50 * len(prior))[0] - current
        trials = ((length, *assess(current + length * step)) for length in (1, 0.5, 0.2, 0.05))
        better = next((trial for trial in trials if trial[1] < loss), None)
        if better is None:
            break
        current, gain, (loss, chance) = current + better[0] * step, loss - better[1], better[1:]
        if gain < 0.5:
            break
    return current


def tilted(parts: Floats, situation: Floats, tilt: Floats, floor: Floats) -> tuple[Floats, Floats]:
    """Scales each rule's part for its case's situation. Returns the scores and the scales."""
    scale = np.maximum(np.exp(situation @ tilt), floor).astype(np.float32)
    return (parts @ scale[:, :, None])[:, :, 0], scale


def fit_tilt(parts: Floats, offset: Floats, situation: Floats, floor: Floats) -> Floats:
    """Fits how each aspect of a situation scales each rule, as (aspect, rule).

    `parts` is each rule's contribution, as (case, column, rule).
    """
    shape = (situation.shape[1], parts.shape[2])

    def assess(values: Floats) -> tuple[float, Floats]:
        scores, scale = tilted(parts, situation, values.reshape(shape), floor)
        loss, chance = _likelihood(scores + offset)
        slope = ((chance[:, None, :] @ parts)[:, 0] - parts[:, 0]) * scale * (scale > floor)
        gradient = (situation.T @ slope).ravel() + TILT_SHRINKAGE * values
        return loss + TILT_SHRINKAGE / 2 * float(values @ values), gradient

    start = np.zeros(shape).ravel()
    bounds = [(-5, 5)] * len(start)
    found = minimize(assess, start, jac=True, bounds=bounds, options={"maxiter": TILT_STEPS})
    tilt: Floats = found.x.reshape(shape)
    return tilt
