import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.paths.genetics import Breeding, breed, retrieve, warping_distances
from recommender.paths.ordering import MOST_STEPS, TooFarError, in_order
from recommender.paths.rating_model import Features, RatingModel

NODES = st.integers(1, 12)
GRAPHS = st.sets(st.tuples(NODES, NODES), max_size=40)


def reachable(links, start, avoiding=()):
    found = {start} - set(avoiding)
    while new := {b for a, b in links if a in found and b not in avoiding} - found:
        found |= new
    return found


@given(GRAPHS, NODES, st.sets(NODES, max_size=4))
def test_a_path_is_all_that_is_needed_each_after_what_it_needs(links, goal, met):
    path = list(in_order([goal], lambda obj: [b for a, b in sorted(links) if a == obj], met))
    assert sorted(path) == sorted(reachable(links, goal, met))
    assert path[-1:] == [goal] * (goal not in met)
    for later, needed in links:
        if {later, needed} <= set(path) and later not in reachable(links, needed):
            assert path.index(needed) < path.index(later)


def test_a_long_chain_needs_no_recursion_and_an_endless_one_is_refused():
    assert len(in_order([MOST_STEPS], lambda obj: [obj - 1] * (obj > 1))) == MOST_STEPS
    with pytest.raises(TooFarError):
        in_order([1], lambda obj: [obj + 1])


def warped(a, b):
    """Equations 11 and 12, as printed."""
    if not len(a) or not len(b):
        return 0 if len(a) == len(b) else np.inf
    rest = min(warped(a[:-1], b), warped(a, b[:-1]), warped(a[:-1], b[:-1]))
    return np.linalg.norm(a[-1] - b[-1]) + rest


def test_warping_follows_the_paper_and_retrieval_repeats_nothing():
    genes = np.random.default_rng(0).random((6, 3, 8), np.float32)
    expected = np.array([[warped(a, b) for b in genes[2:]] for a in genes[:2]])
    assert warping_distances(genes[:2], genes[2:]) == pytest.approx(expected, abs=1e-4)
    found = retrieve(genes[[4, 4, 1]], genes).tolist()
    assert (found[0], len(set(found))) == (4, 3)


def test_offspring_take_whole_edges_and_mostly_from_the_better_parent():
    parents, chance = np.arange(2.0).repeat(24).reshape(2, 3, 8), np.random.default_rng(0)
    offspring = breed(parents, np.array([1, 5]), np.full((4, 3, 8), 9), 4000, chance, Breeding())
    assert (offspring == offspring[..., :1]).all()
    shares = [np.mean(offspring == value) for value in (0, 1, 9)]
    assert shares == pytest.approx([0.225, 0.675, 0.1], abs=0.02)


@pytest.mark.parametrize("cares_for", ["topics", "shapes"])
def test_the_model_of_ratings_finds_a_planted_taste(cares_for):
    chance = np.random.default_rng(0)
    vectors = chance.standard_normal((2, 240, 4), np.float32)
    paths = Features(*(vectors / np.linalg.norm(vectors, axis=2, keepdims=True)))
    truth = 2.5 + 2 * getattr(paths, cares_for)[:, 0]
    model = RatingModel(paths.take(slice(40)), truth[:40] + chance.normal(0, 0.7, 40))
    assert np.corrcoef(model.guess(paths.take(slice(40, None)))[0], truth[40:])[0, 1] > 0.8
