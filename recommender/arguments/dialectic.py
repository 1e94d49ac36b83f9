"""Evaluates a program over whole arrays of (student, object) pairs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce

import numpy as np

from recommender.arguments.program import STRAIGHT, Curve, Kind, Premise, Program, Rule
from recommender.arrays import Bools, Floats, Ints

DECIMALS = 9
"""Strengths and scores that agree this far are equal: the order of a sum must not decide a rank."""


@dataclass(frozen=True)
class Verdict:
    """The two-dimensional arrays are (rule, pair), in the order of `program.rules`."""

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
    """`evidence` holds one strength from 0 to 1 per pair, or NaN for unknown.

    `student` is each pair's row in `situation`.
    """
    pairs = len(student)
    strength = np.zeros((len(program.rules), pairs))
    standing, contribution = np.zeros_like(strength), np.zeros_like(strength)
    premises: dict[Premise, Floats] = {}
    for row, rule in enumerate(program.rules):
        if rule.is_off or not program.evidence_of(rule) <= program.evidence:
            continue
        for premise in rule.premises:
            if premise not in premises:
                found = evidence[premise.name]
                # fmax turns NaN into 0, so neither an unknown nor its negation holds.
                premises[premise] = np.fmax(
                    1.0 - found if premise.negated else found, 0, dtype=float
                )
        strength[row] = standing[row] = _strength(rule, premises)
        for exception in program.exceptions.get(rule.name, ()):
            standing[row] *= ~defeats(standing[program.row[exception.name]], strength[row])
        if rule.kind == Kind.DEFINE:
            premises[Premise(rule.name)] = standing[row]

    def any_standing(kind: Kind) -> Bools:
        return np.asarray(standing[program.rows_of[kind]].any(axis=0))

    standing[program.rows_of[Kind.SUPPORT]] *= ~any_standing(Kind.BLOCK)
    weights = _weights(program, situation)
    for row, rule in enumerate(program.rules):
        if rule.weight:
            contribution[row] = weights[row].take(student) * _bent(standing[row], rule.curve)
    excluded = any_standing(Kind.STRICT)
    return Verdict(
        program=program,
        premises=premises,
        strength=strength,
        standing=standing,
        contribution=contribution,
        score=contribution.sum(axis=0).round(DECIMALS),
        excluded=excluded,
        recommended=any_standing(Kind.SUPPORT) & ~excluded,
    )


def defeats(exception: Floats, target: Floats) -> Bools:
    """An exception that stands defeats a target that is no stronger."""
    return (exception > 0) & (exception >= target - 0.1**DECIMALS)


def _strength(rule: Rule, premises: Mapping[Premise, Floats]) -> Floats:
    strengths = [premises[premise] for premise in rule.premises]
    if not rule.needs_all and len(strengths) > 1:
        total: Floats = reduce(np.add, strengths)
        return total / len(strengths)
    weakest: Floats = reduce(np.minimum, strengths)
    return np.sign(weakest) if rule.kind == Kind.STRICT else weakest


def _bent(strength: Floats, curve: Curve) -> Floats:
    if curve == STRAIGHT:
        return strength
    straight, root, square = curve
    bent: Floats = strength * (straight + square * strength) + root * np.sqrt(strength)
    return bent


def _weights(program: Program, situation: Floats) -> Floats:
    """(rule, student), negative for an objection."""
    untilted = (0.0,) * situation.shape[1]
    tilt = np.array([rule.tilt or untilted for rule in program.rules])
    columns = [(rule.weight, rule.minimum, rule.sign) for rule in program.rules]
    weight, minimum, sign = np.array(columns).T[:, :, None]
    # Not a matrix product, whose rounding would depend on the size of the batch.
    scale = np.exp((tilt[:, None, :] * situation).sum(axis=2))
    weights: Floats = sign * np.maximum(weight * scale, minimum)
    return weights
