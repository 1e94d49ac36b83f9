import random

import numpy as np
import pytest

from recommender.evaluation.hybrids import HYBRIDS
from recommender.evaluation.metrics import measure


def test_the_measures_of_a_worked_example():
    ranked = np.array([[1, 2, 3, 4, 5, 6, 7, 0, 0, 0]] * 4)
    scores = measure(ranked, np.array([1, 3, 7, 9]), catalogue_size=14)
    assert scores == pytest.approx(
        (0.1, 0.5, 1 / 6, 0.075, 0.75, 3 / 22, (1 + 1 / 2 + 1 / 3) / 4, 0.5)
    )


def test_intersection_picks_lo269_as_in_the_paper():
    assert HYBRIDS["intersection"]([{262: 1}, {269: 1}, {269: 1}], random.Random(0)) == [269]


@pytest.mark.parametrize(
    ("name", "order"), [("weighted", [2, 1, 3]), ("switching", [1, 2]), ("cascade", [2, 1])]
)
def test_the_other_ordered_hybrids(name, order):
    assert HYBRIDS[name]([{}, {1: 4, 2: 3}, {2: 1, 3: 0.5}], random.Random(0)) == order
