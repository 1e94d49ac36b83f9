import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.catalogue import ObjectFacts
from recommender.history import DAY
from recommender.interests import Interests, decay
from recommender.learning.partitions import MOST_MEMBERS, PARTITIONS_JOINED, form_partitions
from recommender.tables.content import MOST_CATEGORIES, Categories
from tests.recommender.schools import content_of, event, training_data_of

OBJECTS = [ObjectFacts(1, "a"), ObjectFacts(2, "b")]
CATEGORIES = Categories(np.arange(3), np.arange(3))


def interests_of(events):
    return Interests.of(training_data_of(OBJECTS, {}, events).students, CATEGORIES)


def test_the_decay_has_its_worked_values():
    assert decay(np.array([0, 30, 90, 180, 400])) == pytest.approx(
        [1, 0.6638, 0.2106, 0, 0], abs=5e-5
    )


@given(st.lists(st.tuples(st.integers(0, 500), st.integers(1, 2), st.integers(0, 3)), min_size=1))
def test_interest_follows_the_recurrence_and_decays_when_read(visits):
    found = interests_of([event(1, obj, day * DAY, device=device) for day, obj, device in visits])
    expected, last = np.zeros((4, 3)), {}
    for day, category, device in sorted(set(visits)):
        age = day - last.get((device, category), day)
        expected[device, category] = decay(age) * expected[device, category] + 1
        last[device, category] = day
    for cell, day in last.items():
        expected[cell] *= decay(max(visits)[0] - day)
    np.testing.assert_allclose(found.local[0], expected, atol=1e-4)


def test_overall_interest_weighs_each_device_by_its_visits():
    at_desk = [event(1, 1, 0, device=1), event(1, 2, 0, device=1)]
    found = interests_of([*at_desk, event(1, 2, 5, device=3), event(1, 2, 6, device=3)])
    assert found.overall[0] == pytest.approx([0, 2 / 3, 1])


@pytest.mark.parametrize("tastes", [1, 4])
def test_partitions_are_bounded_hold_everyone_and_keep_tastes_apart(tastes):
    rng = np.random.default_rng(0)
    model = rng.integers(tastes, size=1000)
    interest = np.zeros((1000, 16), np.float32)
    for offset in range(3):
        interest[np.arange(1000), 1 + 3 * model + offset] = rng.random(1000) * (tastes > 1) + 0.01
    members = form_partitions(interest)
    joined = np.bincount(members.items, minlength=1000)
    assert members.lengths.max() <= MOST_MEMBERS
    assert (joined.min(), joined.max()) == (1, PARTITIONS_JOINED)
    alike = sum(np.bincount(model[members[row]]).max(initial=0) for row in range(len(members)))
    assert alike > 0.9 * len(members.items)


def test_categories_are_some_dozens_even_under_one_root():
    parents = {1: None} | dict.fromkeys(range(2, 32), 1) | {n: 2 + n % 30 for n in range(32, 332)}
    objects = [ObjectFacts(n, str(n), [32 + n % 300]) for n in range(1, 901)]
    categories = content_of(training_data_of(objects, parents, [])).categories
    assert 30 < len(categories) <= MOST_CATEGORIES + 1
    assert np.bincount(categories.of_object[1:], minlength=2)[:2].tolist() == [0, 0]
