"""Fails on a kind of evidence that is declared only in part."""

from importlib import import_module

import numpy as np
import pytest

from portal.recommendations.wording.entries import TeacherReads, Wording
from portal.recommendations.wording.evidence import METHOD_TITLES, WORDING
from portal.recommendations.wording.titles import TITLES
from recommender.arguments.program import Kind, Scale
from recommender.batch import Batch
from recommender.catalogue import ObjectFacts
from recommender.evidence import METHODS, METHODS_BY_MODULE, PREMISES
from recommender.learning.registry import learn_snapshot
from recommender.method import Candidates
from recommender.ranking import shipped_program
from tests.recommender.schools import TODAY, content_of, event, training_data_of


@pytest.fixture(scope="module")
def candidates():
    data = training_data_of([ObjectFacts(1, "a"), ObjectFacts(2, "b")], {}, [event(1, 1, 0)])
    batch = Batch(learn_snapshot(data, content_of(data)), data.students, TODAY)
    return Candidates(batch, np.array([1, 2]))


@pytest.mark.parametrize("module", METHODS_BY_MODULE)
def test_a_method_finds_and_words_just_the_premises_that_it_declares(module, candidates):
    method = METHODS_BY_MODULE[module]
    worded = import_module(f"portal.recommendations.wording.evidence.{module}").WORDING
    assert method.find(candidates).keys() == method.premises.keys() == worded.keys()
    assert method.premises.keys() >= set(method.relating)
    assert (method.name in METHOD_TITLES) == method.is_evaluated, "see METHOD_TITLE"


@pytest.mark.parametrize("premise", PREMISES)
def test_a_premise_has_its_wording_and_a_shipped_rule(premise):
    entry, program = WORDING[premise], shipped_program()
    assert entry.description
    assert entry.sentence
    assert bool(entry.negation) == (PREMISES[premise] == Scale.YES_NO), "see negation"
    assert premise in program.evidence, "no rule in shipped.rules uses it"
    assert all(premise in program.evidence_of(program.by_name[rule]) for rule in entry.titles)


def test_every_shipped_argument_has_one_title():
    arguments = [rule.name for rule in shipped_program().rules if rule.kind != Kind.DEFINE]
    assert sorted(TITLES) == sorted(arguments)
    assert sum(len(entry.titles) for entry in WORDING.values()) == len(arguments)


def test_no_two_methods_share_a_name_or_a_premise():
    assert len({method.name for method in METHODS}) == len(METHODS)
    assert sum(len(method.premises) for method in METHODS) == len(PREMISES)


def test_a_premise_is_private_unless_its_entry_says_otherwise():
    assert Wording(description="a", sentence="b").teacher_reads == TeacherReads.NEVER
