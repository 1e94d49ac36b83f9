import numpy as np
import pytest

from benchmarks.trust import precision_of_peers
from recommender.learning import trust as module
from recommender.learning.trust import trust

SUGGESTED = np.array([[0, 10, 5, 0], [4, 0, 10, 10], [0, 2, 0, 10], [10, 0, 0, 0]], float)
TAKEN = np.array([[0, 9, 1, 0], [2, 0, 5, 8], [0, 2, 0, 2], [7, 0, 0, 0]], float)
TAU = [
    [0, 0.9, 0.3351, 0.6372],
    [0.6013, 0, 0.5, 0.8],
    [0.6189, 0.9216, 0, 0.2],
    [0.7, 0.9082, 0.4282, 0],
]


def test_without_a_prior_the_worked_table_comes_out():
    tau = trust(SUGGESTED, TAKEN, prior_weight=0, precision=1e-9)
    np.testing.assert_allclose(tau, TAU, atol=5e-5)


@pytest.mark.parametrize(("weight", "rounds", "expected"), [(10, 46, 0.502), (0, 9000, 1.0)])
def test_the_prior_keeps_one_taken_suggestion_from_winning_everyones_trust(
    monkeypatch, weight, rounds, expected
):
    monkeypatch.setattr(module, "MOST_ROUNDS", rounds)
    once = np.zeros((100, 100))
    once[0, 1] = 1
    strangers = trust(once, once, prior_weight=weight, precision=1e-7)[2:, 1]
    np.testing.assert_allclose(strangers, expected, atol=6e-4)


def test_in_simulation_trust_lifts_peers_precision_by_more_than_the_papers_16_percent():
    assert precision_of_peers(seed=0, k=0.5) > 1.16 * precision_of_peers(seed=0, k=1)
