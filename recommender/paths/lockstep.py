"""Runs many students' planning side by side, so that one call of `argue` serves them all.

Planning is a generator. It yields a `Question` about some objects, and is sent the answer.
"""

from collections.abc import Generator, Mapping
from typing import Any, NamedTuple, TypeVar

import numpy as np

from recommender.arguments.program import Kind, Program
from recommender.arrays import Ints
from recommender.batch import Batch
from recommender.ranking import Ranking, argue

PAIRS_AT_ONCE = 30_000
HARMLESS = ("already_seen", "duplicate")
OUT_OF_REACH = ("hidden", "rejected", "unapproved", "wrong_device", "dead")
"""Any other block, or a dismissal, is only a reason to prefer another object."""

Result = TypeVar("Result")


class Question(NamedTuple):
    """Asks for the score of each object, or else for what `objections` says of it."""

    objects: Ints
    """Ascending, and at least one."""
    wants_scores: bool


Planning = Generator[Question, Any, Result]


def objections(ranking: Ranking) -> Ints:
    """Returns, for each pair, the row of the gravest block or exclusion that stands, or -1."""
    program, found = ranking.verdict.program, np.full(len(ranking.candidates), -1)
    rules = [r.name for r in program.of_kind(Kind.BLOCK, Kind.STRICT) if r.name not in HARMLESS]
    for name in sorted(rules, key=lambda name: (name in OUT_OF_REACH, name == "hidden")):
        found[ranking.verdict.standing[program.row[name]] > 0] = program.row[name]
    return found


def run_in_lockstep(
    batch: Batch, program: Program, plannings: Mapping[int, Planning[Result]]
) -> dict[int, Result]:
    """Runs each planning to its end. Both they and their results are by row of the batch."""
    results: dict[int, Result] = {}
    answers: dict[int, Any] = dict.fromkeys(plannings)
    while answers:
        questions = {}
        for row in sorted(answers):
            try:
                questions[row] = plannings[row].send(answers[row])
            except StopIteration as end:
                results[row] = end.value
        answers = {}
        for wants_scores in (False, True):
            asked = {
                row: q.objects for row, q in questions.items() if q.wants_scores == wants_scores
            }
            if asked:
                answers |= _answer(batch, program, asked, wants_scores=wants_scores)
    return results


def _answer(
    batch: Batch, program: Program, asked: Mapping[int, Ints], *, wants_scores: bool
) -> dict[int, Any]:
    keys = np.concatenate([row * batch.width + objects for row, objects in asked.items()])
    found = np.concatenate(
        [
            argue(batch, part, program).verdict.score
            if wants_scores
            else objections(argue(batch, part, program.limits))
            for part in np.split(keys, range(PAIRS_AT_ONCE, len(keys), PAIRS_AT_ONCE))
        ]
    )
    ends = np.cumsum([len(objects) for objects in asked.values()])
    return dict(zip(asked, np.split(found, ends[:-1]), strict=True))
