"""Fits the rules' weights and curves to what students really opened next."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import nnls

from recommender.arguments.program import STRAIGHT, WEIGHED, Program, Rule
from recommender.arrays import Floats, Ints, rank_in_group, top_in_group
from recommender.learning.campus import Campus, Exam
from recommender.ranking import argue, batches, candidates
from recommender.snapshot import Snapshot
from recommender.tables.content import Content
from recommender.weights import Weights, signature

STUDENTS_EXAMINED = 10_000
MOST_CASES = 4000
FEWEST_CASES = 50
RIVALS = 100
SHRINKAGE = 1.5
"""The precision of the prior that holds each coefficient near its shipped value."""
NEGLIGIBLE_WEIGHT = 0.03
NEWTON_STEPS = 6
TOP = 10


@dataclass(frozen=True)
class Cases:
    """For each student, the right answer in column 0 and its rivals after it."""

    rules: list[Rule]
    strength: Floats
    """(case, column, rule)"""
    offset: Floats
    """(case, column): the score from rules that are not learned, or −∞ in an empty column."""

    def __len__(self) -> int:
        return len(self.offset)

    def under(self, program: Program) -> "Cases":
        """Without the rules that `program` turns off."""
        kept = [at for at, rule in enumerate(self.rules) if not program.by_name[rule.name].is_off]
        return Cases([self.rules[at] for at in kept], self.strength[:, :, kept], self.offset)


def learn_weights(campus: Campus, content: Content, program: Program, today: int) -> Weights:
    return fit_weights(rehearse(campus, content, program, today))


def rehearse(campus: Campus, content: Content, program: Program, today: int) -> Cases:
    """Learns tables from the log less some students' last steps, and argues about those steps."""
    rehearsal, exam = campus.hiding_last_steps(STUDENTS_EXAMINED)
    return _collect_cases(rehearsal.snapshot(content), exam, program, today)


def _collect_cases(snapshot: Snapshot, exam: Exam, program: Program, today: int) -> Cases:
    rules = [rule for rule in program.of_kind(*WEIGHED) if not (rule.is_fixed or rule.is_off)]
    learned = [program.row[rule.name] for rule in rules]
    strength = np.zeros((min(len(exam.answers), MOST_CASES), 1 + RIVALS, len(rules)), np.float32)
    offset = np.full(strength.shape[:2], -np.inf, np.float32)
    filled = 0
    for rows, batch in batches(snapshot, exam.students, today, shuffled=True):
        debate = argue(batch, candidates(batch, program), program)
        verdict, student = debate.verdict, debate.case.student
        is_answer = (debate.case.object == exam.answers[rows][student]) & verdict.recommended
        answered = student[is_answer][: len(offset) - filled]
        pairs = (np.isin(student, answered) & verdict.recommended).nonzero()[0]
        priority = np.where(is_answer, np.inf, np.exp(np.clip(verdict.score, -80, 80)))[pairs]
        pairs = pairs[top_in_group(student[pairs], priority, 1 + RIVALS)]
        cell = filled + answered.searchsorted(student[pairs]), rank_in_group(student[pairs])
        strength[cell] = verdict.standing[learned][:, pairs].T
        offset[cell] = verdict.score[pairs] - verdict.contribution[learned][:, pairs].sum(axis=0)
        filled += len(answered)
        if filled == len(offset):
            break
    return Cases(rules, strength[:filled], offset[:filled])


def fit_weights(cases: Cases) -> Weights:
    """Keeps the fit only if, on cases that it did not see, it ranks no worse than the shipped."""
    if len(cases) < FEWEST_CASES:
        return Weights(cases=len(cases))
    fired = cases.strength.any(axis=(0, 1))
    rules = [rule for rule, did in zip(cases.rules, fired, strict=True) if did]
    if not rules:
        return Weights(cases=len(cases))
    strength = cases.strength[:, :, fired]
    signs = np.tile(np.array([rule.sign for rule in rules], np.float32), 3)
    design = np.concatenate((strength, np.sqrt(strength), np.square(strength)), axis=2) * signs
    curved = np.zeros(2 * len(rules))
    shipped = np.concatenate(([rule.weight for rule in rules], curved))
    lowest = np.concatenate(([rule.minimum for rule in rules], curved))

    halves = slice(len(cases) // 2), slice(len(cases) // 2, None)
    fits = [_fit(design[half], cases.offset[half], shipped, lowest, shipped) for half in halves]
    gains = [
        _gains(design[other], cases.offset[other], fit)
        for fit, other in zip(fits, reversed(halves), strict=True)
    ]
    outcome = Weights(
        cases=len(cases),
        shipped_ndcg=float(_gains(design, cases.offset, shipped).mean()),
        learned_ndcg=float(np.concatenate(gains).mean()),
    )
    if outcome.learned_ndcg < outcome.shipped_ndcg:
        return outcome
    final = _fit(design, cases.offset, shipped, lowest, np.mean(fits, axis=0))
    parts = zip(rules, final.reshape(3, -1).T, strict=True)
    return replace(outcome, learned={signature(rule): _split(rule, part) for rule, part in parts})


def _split(rule: Rule, coefficients: Floats) -> list[float]:
    """Into a weight and a curve."""
    weight = float(coefficients.sum())
    if weight < NEGLIGIBLE_WEIGHT:
        return [rule.minimum, *STRAIGHT]
    return [weight, *(coefficients / weight).tolist()]


def _gains(design: Floats, offset: Floats, coefficients: Floats) -> Floats:
    """Each case's NDCG. A tie counts against the answer."""
    scores = design @ coefficients.astype(np.float32) + offset
    rank: Ints = np.count_nonzero(scores >= scores[:, :1], axis=1)
    return np.where(rank <= TOP, 1 / np.log2(rank + 1), 0)


def _fit(design: Floats, offset: Floats, prior: Floats, lowest: Floats, start: Floats) -> Floats:
    """Newton's method on the softmax likelihood, each step a non-negative least-squares problem."""
    flat = design.reshape(-1, design.shape[2])
    chosen = design[:, 0].sum(axis=0, dtype=float)

    def assess(coefficients: Floats) -> tuple[float, Floats]:
        scores = (flat @ coefficients.astype(np.float32)).reshape(offset.shape) + offset
        scores -= scores.max(axis=1, keepdims=True)
        odds = np.exp(scores)
        total = odds.sum(axis=1, keepdims=True)
        penalty = SHRINKAGE / 2 * np.square(coefficients - prior).sum()
        return (np.log(total[:, 0]) - scores[:, 0]).sum(dtype=float) + penalty, odds / total

    current = start
    loss, chance = assess(current)
    for _ in range(NEWTON_STEPS):
        expected = (chance[:, None, :] @ design)[:, 0]
        centred = ((design - expected[:, None]) * np.sqrt(chance)[:, :, None]).reshape(flat.shape)
        hessian = (centred.T @ centred).astype(float) + SHRINKAGE * np.eye(len(prior))
        gradient = expected.sum(axis=0, dtype=float) - chosen + SHRINKAGE * (current - prior)
        root = cholesky(hessian)
        target = solve_triangular(root, hessian @ (current - lowest) - gradient, trans="T")
        step = lowest + nnls(root, target, maxiter=50 * len(prior))[0] - current
        trials = ((length, *assess(current + length * step)) for length in (1, 0.5, 0.2, 0.05))
        better = next((trial for trial in trials if trial[1] < loss), None)
        if better is None:
            break
        current, gain, (loss, chance) = current + better[0] * step, loss - better[1], better[1:]
        if gain < 0.5:
            break
    return current
