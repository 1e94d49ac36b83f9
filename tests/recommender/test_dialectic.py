from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.arguments.dialectic import evaluate
from recommender.arguments.parser import parse_program
from recommender.arguments.program import MAX_DEPTH, Scale
from recommender.arguments.tree import justify
from tests.recommender.reference import Reference, Rule

YES_NO = ["a", "b", "c"]
GRADED = ["x", "y", "z"]
SCALES = dict.fromkeys(YES_NO, Scale.YES_NO) | dict.fromkeys(GRADED, Scale.GRADED)
KINDS = ["define", "support", "support", "objection", "block", "exception", "exception", "strict"]


@st.composite
def programs(draw):
    """A rule uses only later sub-rules and defeats only earlier rules, so there is no cycle."""
    kinds = ["support", *draw(st.lists(st.sampled_from(KINDS), min_size=2, max_size=MAX_DEPTH - 1))]
    rules = []
    for at, kind in enumerate(kinds):
        usable = [(name, False) for name in SCALES] + [(name, True) for name in YES_NO]
        usable += 4 * [(f"r{n}", False) for n in range(at + 1, len(kinds)) if kinds[n] == "define"]
        earlier = st.sampled_from([rule.name for rule in rules if rule.kind != "strict"] or ["-"])
        targets = st.lists(earlier, min_size=1, max_size=2, unique=True)
        rules.append(
            Rule(
                kind,
                f"r{at}",
                draw(st.lists(st.sampled_from(usable), min_size=1, max_size=3)),
                draw(st.booleans()),
                draw(targets) if kind == "exception" else [],
                draw(st.integers(0, 5)),
            )
        )
    return draw(st.permutations(rules))


def random_evidence(seed, pairs=25):
    rng = np.random.default_rng(seed)
    yes_no = [None, Fraction(0), Fraction(1), Fraction(1)]
    graded = [*yes_no, Fraction(1, 2), Fraction(1, 3), Fraction(2, 3), Fraction(1, 10)]
    return [
        {name: rng.choice(yes_no if name in YES_NO else graded) for name in SCALES}
        for _ in range(pairs)
    ]


def verdict_on(text, pairs):
    evidence = {name: np.array([pair.get(name) for pair in pairs], float) for name in SCALES}
    return evaluate(
        parse_program(text, SCALES), evidence, np.zeros(len(pairs), int), np.zeros((1, 1))
    )


@settings(max_examples=300)
@given(programs(), st.integers(0, 1000))
def test_arrays_and_trees_agree_with_the_reference(rules, seed):
    pairs = random_evidence(seed)
    verdict = verdict_on("\n".join(rule.text() for rule in rules), pairs)
    for at, evidence in enumerate(pairs):
        reference, tree = Reference(rules, evidence), justify(verdict, at)
        assert tree.score == pytest.approx(reference.score(), abs=1e-8)
        assert tree.recommended == reference.is_recommended()
        arguments = tree.arguments
        assert sum(argument.contribution for argument in arguments) == pytest.approx(
            tree.score, abs=1e-8
        )
        assert {root.rule.name for root in tree.roots} == {
            rule.name
            for rule in rules
            if rule.kind not in ("define", "exception") and reference.strength(rule)
        }
        for argument in arguments:
            rule = reference.rules[argument.rule.name]
            assert argument.strength == pytest.approx(reference.strength(rule))
            assert argument.defeated == reference.is_defeated(rule)
            assert set(argument.premises) == reference.facts_behind(rule) != set()


def tree_of(text, **evidence):
    return justify(verdict_on(text, [evidence]), 0)


def test_a_weak_block_defeats_the_strongest_support():
    tree = tree_of("support fits <- a weight 9\nblock costly <- x", a=1, x=0.1)
    assert (tree.score, tree.recommended, tree.lead) == (0, False, None)


def test_a_weak_objection_only_subtracts():
    tree = tree_of("support fits <- x weight 2\nobjection heavy <- y weight 1", x=0.25, y=0.3)
    assert tree.recommended
    assert tree.score == pytest.approx(0.2)


@pytest.mark.parametrize(("expired", "recommended"), [(0, True), (1, False)])
def test_defeating_an_exception_reinstates_its_target(expired, recommended):
    program = """
        support fits <- x weight 1
        block costly <- a
        exception licensed defeats costly <- b
        exception expired defeats licensed <- c
    """
    tree = tree_of(program, x=1, a=1, b=1, c=expired)
    stances = [(argument.rule.name, argument.favours) for argument in tree.arguments]
    assert tree.recommended == recommended
    assert stances[:3] == [("fits", True), ("costly", False), ("licensed", True)]
    assert stances[3:] == [("expired", False)] * expired


@pytest.mark.parametrize(("doubt", "score"), [(0.4, 0.75), (0.5, 0.5)])
def test_an_exception_undercuts_a_sub_rule_when_at_least_as_strong(doubt, score):
    program = (
        "define part <- x\nsupport whole <- part, a weight 1\nexception doubt defeats part <- y"
    )
    assert tree_of(program, x=0.5, a=1, y=doubt).score == score


def test_an_unknown_stays_in_the_mean_and_its_negation_raises_nothing():
    tree = tree_of("support fits <- a, b weight 1\nblock unfit <- not b", a=1, b=None)
    assert tree.score == 0.5
    assert [argument.premises for argument in tree.arguments] == [(("a", False),)]
