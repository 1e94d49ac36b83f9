"""Fits the rules' weights and curves to what students really opened next."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import STRAIGHT, WEIGHED, Program, Rule
from recommender.arrays import Floats, Ints, rank_in_group, top_in_group
from recommender.batching import batches
from recommender.evaluation.metrics import TOP
from recommender.learning.fitting import fit_coefficients, fit_tilt, tilted
from recommender.learning.registry import learn_snapshot
from recommender.learning.training_data import HeldBackSteps, TrainingData
from recommender.ranking import argue, find_candidates
from recommender.situation import ASPECTS, situations
from recommender.snapshot import Snapshot
from recommender.tables.content import Content
from recommender.weights import Weights, signature

STUDENTS_HELD_BACK = 10_000
MOST_CASES = 4000
ENOUGH_CASES = 3000
FEWEST_CASES = 50
MOST_ROUNDS = 4
SHARE_LEFT = 0.7
"""The least share of the log to learn tables from. Less would make them unlike the real ones."""
RIVALS = 100
NEGLIGIBLE_WEIGHT = 0.03
FAINTEST_SUPPORT = 0.01
EVERY_CASE = slice(None)


@dataclass(frozen=True)
class TrainingCases:
    """What weights are fitted to. Each case has the right answer in column 0, and then rivals."""

    rules: list[Rule]
    strength: Floats
    """(case, column, rule)"""
    offset: Floats
    """(case, column): the score from rules that are not learned, or −∞ in an empty column."""
    situation: Floats
    """(case, aspect)"""

    def __len__(self) -> int:
        return len(self.offset)

    def under(self, program: Program) -> "TrainingCases":
        """Returns the cases without the rules that `program` turns off."""
        kept = [at for at, rule in enumerate(self.rules) if not program.by_name[rule.name].is_off]
        return replace(
            self, rules=[self.rules[at] for at in kept], strength=self.strength[:, :, kept]
        )


def collect_training_cases(
    data: TrainingData,
    content: Content,
    program: Program,
    today: int,
    first: Snapshot | None = None,
) -> TrainingCases:
    """Learns tables from the log less some students' last steps, and argues about those steps.

    A small log has too few last steps to learn from, so it is peeled back further. `first`
    holds the first round's tables, if they are learned already.
    """
    rounds: list[TrainingCases] = []
    fewest_events = SHARE_LEFT * len(data.students.log)
    for _ in range(MOST_ROUNDS):
        data, held_back = data.hiding_last_steps(STUDENTS_HELD_BACK)
        if rounds and len(data.students.log) < fewest_events:
            break
        snapshot = first if first and not rounds else learn_snapshot(data, content)
        rounds.append(_collect_cases(snapshot, held_back, program, today))
        if not FEWEST_CASES / MOST_ROUNDS <= sum(map(len, rounds)) < ENOUGH_CASES:
            break
    columns = zip(*((c.strength, c.offset, c.situation) for c in rounds), strict=True)
    order = np.random.default_rng(0).permutation(sum(map(len, rounds)))
    return TrainingCases(rounds[0].rules, *(np.concatenate(column)[order] for column in columns))


def _collect_cases(
    snapshot: Snapshot, held_back: HeldBackSteps, program: Program, today: int
) -> TrainingCases:
    rules = [rule for rule in program.of_kind(*WEIGHED) if not (rule.is_fixed or rule.is_off)]
    learned = [program.row[rule.name] for rule in rules]
    strength = np.zeros(
        (min(len(held_back.answers), MOST_CASES), 1 + RIVALS, len(rules)), np.float32
    )
    offset = np.full(strength.shape[:2], -np.inf, np.float32)
    situation, filled = [np.empty((0, ASPECTS))], 0
    for rows, batch in batches(snapshot, program, held_back.students, today, shuffled=True):
        ranking = argue(batch, find_candidates(batch, program), program)
        verdict, student = ranking.verdict, ranking.candidates.student
        is_answer = (
            ranking.candidates.object == held_back.answers[rows][student]
        ) & verdict.recommended
        answered = student[is_answer][: len(offset) - filled]
        pairs = (np.isin(student, answered) & verdict.recommended).nonzero()[0]
        priority = np.where(is_answer, np.inf, np.exp(np.clip(verdict.score, -80, 80)))[pairs]
        pairs = pairs[top_in_group(student[pairs], priority, 1 + RIVALS)]
        cell = filled + answered.searchsorted(student[pairs]), rank_in_group(student[pairs])
        strength[cell] = verdict.standing[learned][:, pairs].T
        offset[cell] = verdict.score[pairs] - verdict.contribution[learned][:, pairs].sum(axis=0)
        situation.append(situations(batch)[answered])
        filled += len(answered)
        if filled == len(offset):
            break
    return TrainingCases(rules, strength[:filled], offset[:filled], np.concatenate(situation))


def fit_weights(cases: TrainingCases) -> Weights:
    """Keeps the fit only if, on cases that it did not see, it ranks no worse than the shipped."""
    if len(cases) < FEWEST_CASES or not cases.strength.any():
        return Weights(cases=len(cases))
    problem = _Problem(cases)
    halves = slice(len(cases) // 2), slice(len(cases) // 2, None)
    fits = [problem.fit(half, problem.shipped.coefficients) for half in halves]
    gains = [problem.gains(half, fit) for half, fit in zip(reversed(halves), fits, strict=True)]
    outcome = Weights(
        cases=len(cases),
        shipped_ndcg=float(problem.gains(EVERY_CASE, problem.shipped).mean()),
        learned_ndcg=float(np.concatenate(gains).mean()),
    )
    if outcome.learned_ndcg < outcome.shipped_ndcg:
        return outcome
    final = problem.fit(EVERY_CASE, np.mean([fit.coefficients for fit in fits], axis=0))
    return replace(outcome, learned=problem.stored(final))


class _Fit(NamedTuple):
    coefficients: Floats
    """(shape of curve, rule)"""
    tilt: Floats
    """(aspect, rule)"""


class _Problem:
    """Fits each rule's weight and curve, and then how a student's situation tilts the weight."""

    def __init__(self, cases: TrainingCases) -> None:
        fired = np.flatnonzero(cases.strength.any(axis=(0, 1)))
        self.rules = [cases.rules[at] for at in fired]
        strength = cases.strength[:, :, fired]
        self.design = np.stack((strength, np.sqrt(strength), np.square(strength)), axis=2)
        self.design *= np.array([rule.sign for rule in self.rules], np.float32)
        self.offset = cases.offset
        self.usual = cases.situation.mean(axis=0) * (np.arange(ASPECTS) > 0)
        self.situation = cases.situation - self.usual
        declared, self.lowest = np.zeros((2, len(STRAIGHT), len(self.rules)))
        declared[0] = [rule.weight for rule in self.rules]
        self.lowest[0] = [rule.minimum for rule in self.rules]
        self.shipped = _Fit(declared, np.zeros((ASPECTS, len(self.rules))))

    def fit(self, cases: slice, start: Floats) -> _Fit:
        design, offset = self.design[cases], self.offset[cases]
        flat = design.reshape(*offset.shape, -1)
        bounds = self.shipped.coefficients.ravel(), self.lowest.ravel(), start.ravel()
        coefficients = fit_coefficients(flat, offset, *bounds).reshape(start.shape)
        negligible = coefficients.sum(axis=0) < NEGLIGIBLE_WEIGHT
        coefficients[:, negligible] = self.lowest[:, negligible]
        parts, floor = self._parts(cases, coefficients)
        return _Fit(coefficients, fit_tilt(parts, offset, self.situation[cases], floor))

    def _parts(self, cases: slice, coefficients: Floats) -> tuple[Floats, Floats]:
        """Returns each rule's contribution, and the scale that brings its weight to its minimum."""
        parts = np.einsum("ijkl,kl->ijl", self.design[cases], coefficients.astype(np.float32))
        return parts, self.lowest[0] / np.maximum(coefficients.sum(axis=0), NEGLIGIBLE_WEIGHT)

    def gains(self, cases: slice, fit: _Fit) -> Floats:
        """Returns each case's NDCG. A tie counts against the answer."""
        parts, floor = self._parts(cases, fit.coefficients)
        scores = tilted(parts, self.situation[cases], fit.tilt, floor)[0] + self.offset[cases]
        rank: Ints = np.count_nonzero(scores >= scores[:, :1], axis=1)
        return np.where(rank <= TOP, 1 / np.log2(rank + 1), 0)

    def stored(self, fit: _Fit) -> dict[str, list[float]]:
        """Returns the fit as `Weights.learned` holds it, with weights for the usual situation."""
        stored = {}
        for rule, coefficients, tilt in zip(
            self.rules, fit.coefficients.T, fit.tilt.T, strict=True
        ):
            total = coefficients.sum()
            curve = coefficients / total if total else STRAIGHT
            # A support is never turned off, since some students may have no other.
            least = max(rule.minimum, FAINTEST_SUPPORT * (rule.sign > 0))
            weight = max(total * np.exp(tilt[0]), least)
            rest = (-tilt @ self.usual, *tilt[1:])
            stored[signature(rule)] = [float(value) for value in (weight, *curve, *rest)]
        return stored
