"""Evaluates a program over whole arrays of (student, object) pairs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import Kind, Premise, Program, Rule
from recommender.arrays import Bools, Floats, Ints

DECIMALS = 9
"""Strengths and scores that agree this far are equal: the order of a sum must not decide a rank."""


@dataclass(frozen=True)
class Verdict:
    """What a program concluded. Its tables are (rule, pair), in the order of `program.rules`."""

    program: Program
    premises: Mapping[Premise, Floats]
    """What each premise counted: 0 where it is unknown or defeated."""
    strength: Floats
    standing: Floats
    """The strength of an argument that is undefeated, and otherwise 0."""
    contribution: Floats
    score: Floats
    excluded: Bools
    recommended: Bools


def evaluate(
    program: Program, evidence: Mapping[str, Floats | Bools], student: Ints, situation: Floats
) -> Verdict:
    """Applies the rules to the evidence, and returns each pair's arguments and score.

    `evidence` holds one strength from 0 to 1 per pair, or NaN for unknown. `student` is each pair's
    row in `situation`.
    """
    shape = len(program.rules), len(student)
    strength, standing, contribution = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    premises: dict[Premise, Floats] = {}
    # Most evidence is absent from any one batch. It all shares this array, and costs nothing.
    absent = np.zeros(len(student))
    made: dict[Kind, list[int]] = {kind: [] for kind in Kind}
    for row, rule in program.in_use:
        for premise in rule.premises:
            if premise not in premises:
                premises[premise] = _counted(premise, evidence, absent)
        if all(premises[premise] is absent for premise in rule.premises):
            continue
        made[rule.kind].append(row)
        strength[row] = standing[row] = _strength(rule, premises)
        for exception in program.exceptions.get(rule.name, ()):
            if (attacker := program.row[exception.name]) in made[exception.kind]:
                standing[row] *= ~defeats(standing[attacker], strength[row])
        if rule.kind == Kind.DEFINE:
            premises[Premise(rule.name)] = standing[row]

    def any_standing(kind: Kind) -> Bools:
        return np.asarray(standing.take(made[kind], axis=0).any(axis=0))

    if (is_blocked := any_standing(Kind.BLOCK)).any():
        standing[made[Kind.SUPPORT]] *= ~is_blocked
    weighed = sorted(made[Kind.SUPPORT] + made[Kind.OBJECTION])
    scales = _scales(program, situation.shape[1])
    parts = _curved(standing.take(weighed, axis=0), scales.curve[:, weighed])
    parts *= _weights(scales, situation)[weighed].take(student, axis=1)
    contribution[weighed] = parts
    excluded = any_standing(Kind.STRICT)
    return Verdict(
        program=program,
        premises=premises,
        strength=strength,
        standing=standing,
        contribution=contribution,
        score=parts.sum(axis=0).round(DECIMALS),
        excluded=excluded,
        recommended=any_standing(Kind.SUPPORT) & ~excluded,
    )


def _counted(premise: Premise, evidence: Mapping[str, Floats | Bools], absent: Floats) -> Floats:
    """Returns a premise's strengths, with 0 for unknown and for a sub-rule that did not hold."""
    found = evidence.get(premise.name, absent)
    if premise.negated:
        found = 1.0 - found
    # fmax turns NaN into 0, so neither an unknown nor its negation holds.
    return np.fmax(found, 0, dtype=float) if np.count_nonzero(found) else absent


def defeats(exception: Floats, target: Floats) -> Bools:
    """Tells where an exception defeats its target: where it stands, and is at least as strong."""
    return (exception > 0) & (exception >= target - 0.1**DECIMALS)


def _strength(rule: Rule, premises: Mapping[Premise, Floats]) -> Floats:
    strengths = [premises[premise] for premise in rule.premises]
    if not rule.needs_all and len(strengths) > 1:
        total: Floats = reduce(np.add, strengths)
        return total / len(strengths)
    weakest: Floats = reduce(np.minimum, strengths)
    return np.sign(weakest) if rule.kind == Kind.STRICT else weakest


def _curved(strength: Floats, curves: Floats) -> Floats:
    """Applies each rule's curve to its strengths.

    It overwrites `strength`, since these are the largest arrays of a rebuild.
    """
    straight, root, square = curves
    curved: Floats = square * strength
    curved += straight
    curved *= strength
    roots = np.sqrt(strength, out=strength)
    roots *= root
    curved += roots
    return curved


class _Scales(NamedTuple):
    """The rules' numbers, as columns that broadcast over students or pairs."""

    weight: Floats
    minimum: Floats
    sign: Floats
    curve: Floats
    tilt: Floats


@lru_cache(maxsize=8)
def _scales(program: Program, aspects: int) -> _Scales:
    columns = [(rule.weight, rule.minimum, rule.sign, *rule.curve) for rule in program.rules]
    table = np.array(columns).T[:, :, None]
    tilt = np.array([rule.tilt or (0.0,) * aspects for rule in program.rules])
    return _Scales(table[0], table[1], table[2], table[3:], tilt[:, None, :])


def _weights(scales: _Scales, situation: Floats) -> Floats:
    """Returns each rule's weight for each student. An objection's is negative."""
    # Not a matrix product, whose rounding would depend on the size of the batch.
    tilted = scales.weight * np.exp((scales.tilt * situation).sum(axis=2))
    weights: Floats = scales.sign * np.maximum(tilted, scales.minimum)
    return weights
