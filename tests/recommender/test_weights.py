import random
from dataclasses import replace

import numpy as np

from recommender.catalogue import ObjectFacts
from recommender.learning.registry import learn_snapshot
from recommender.learning.weights import TrainingCases, collect_training_cases, fit_weights
from recommender.ranking import read_program
from recommender.snapshot import to_arrays
from tests.recommender.schools import TODAY, content_of, event, training_data_of

PROGRAM = """
    support next <- opened_next weight 0.1
    support popular <- popularity weight 3 minimum 0.2
    support ready <- prerequisites_met weight 2
    support listed <- listed_after weight 0.5 fixed
"""


def planted(students):
    """Everyone steps through the objects seven at a time."""
    rng = random.Random(0)
    starts = [rng.randrange(60) for _ in range(students)]
    events = [
        event(student, 1 + (start + 7 * step) % 60, step)
        for student, start in enumerate(starts, start=1)
        for step in range(4)
    ]
    return training_data_of([ObjectFacts(n, str(n)) for n in range(1, 61)], {}, events)


def learned_weights(students, text=PROGRAM):
    data, program = planted(students), read_program(text)
    weights = fit_weights(collect_training_cases(data, content_of(data), program, TODAY))
    return weights, weights.applied_to(program).by_name


def test_a_planted_pattern_is_learned_and_what_the_log_does_not_test_is_kept():
    weights, rules = learned_weights(400)
    assert weights.learned_ndcg > 0.95 > weights.shipped_ndcg
    assert rules["next"].weight > rules["popular"].weight >= 0.2
    assert (rules["ready"].weight, rules["listed"].weight) == (2, 0.5)
    edited = read_program(PROGRAM.replace("0.1", "0.3"))
    assert weights.applied_to(edited).by_name["next"].weight == 0.3


def test_a_new_portal_keeps_the_shipped_weights():
    assert learned_weights(30)[0].learned == {}


def test_a_fit_that_validates_worse_is_not_kept():
    rules = read_program("support a <- popularity weight 1\nsupport b <- rising weight 1").rules[
        -2:
    ]
    strength = np.zeros((200, 2, 2), np.float32)
    # Each half of the cases teaches the opposite of the other.
    strength[:100], strength[100:] = [[1, 0], [0, 0.9]], [[0, 1], [0.9, 0]]
    weights = fit_weights(
        TrainingCases(rules, strength, np.zeros((200, 2), np.float32), np.ones((200, 5)))
    )
    assert weights.learned_ndcg < weights.shipped_ndcg
    assert weights.learned == {}


def test_hiding_the_last_step_hides_everything_from_it_on():
    paths = {1: [1, 2, 1, 3, 1, 3], 2: [2, 2], 3: [3, 1]}
    events = [event(who, obj, at) for who, path in paths.items() for at, obj in enumerate(path)]
    data = training_data_of([ObjectFacts(n, str(n)) for n in (1, 2, 3)], {}, events)
    training, held_back = data.hiding_last_steps(10)
    assert training.students.log.object.tolist() == [1, 2, 1, 2, 2, 3]
    assert held_back.students.log.object.tolist() == [1, 2, 1, 3]
    assert (held_back.students.ids.tolist(), held_back.answers.tolist()) == ([1, 3], [3, 1])


def test_one_account_repeating_an_event_a_thousand_times_counts_once():
    once = planted(80)
    log = once.students.log
    repeats = np.sort(np.concatenate((np.arange(len(log)), np.full(999, 1))))
    often = replace(once, students=replace(once.students, log=log.take(repeats)))
    tables = [
        {name: array.tobytes() for name, array in to_arrays(learn_snapshot(data, content_of(data)))}
        for data in (once, often)
    ]
    assert tables[0] == tables[1]


def test_learning_never_turns_a_support_off():
    text = "support a <- visible weight 0.02\nsupport b <- opened_next weight 1"
    assert learned_weights(400, text)[1]["a"].weight > 0
