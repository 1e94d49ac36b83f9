"""The one way to rank: `candidates`, then `argue`."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from recommender.arguments.dialectic import Verdict, evaluate
from recommender.arguments.parser import parse_program
from recommender.arguments.program import Program
from recommender.arguments.tree import Justification, justify
from recommender.arrays import Ints, contains, distinct, rank_in_group
from recommender.evidence import METHODS, PREMISES
from recommender.evidence.case import Batch, Case, Facts, Finding

DEPTH = 30


def read_program(text: str) -> Program:
    """The rules in `text`, after the strict ones that no program can leave out."""
    return parse_program(text, PREMISES, fixed=_rule_file("strict.rules"))


@cache
def shipped_program() -> Program:
    return read_program(_rule_file("shipped.rules"))


def _rule_file(name: str) -> str:
    return files("recommender.arguments").joinpath(name).read_text("utf-8")


def candidates(batch: Batch, wanted: int = DEPTH) -> Ints:
    """Unopened (student row, object) pairs worth arguing about, as ascending keys."""
    depth = max(wanted, DEPTH)
    keys = distinct(
        np.concatenate([method.propose(batch, depth) for method in METHODS if method.propose])
    )
    return keys[~contains(batch.opened, keys)]


@dataclass(frozen=True)
class Debate:
    """The outcome for every pair of a case."""

    case: Case
    findings: dict[str, Finding]
    verdict: Verdict

    def best(self, limit: int) -> Ints:
        """Each student's best recommendable pairs, by student and then by rank."""
        pairs = self.verdict.recommended.nonzero()[0]
        student = self.case.student[pairs]
        order = np.lexsort((self.case.facts["order"][pairs], -self.verdict.score[pairs], student))
        return pairs[order[rank_in_group(student[order]) < limit]]

    def justify(self, pair: int) -> Justification:
        return justify(self.verdict, pair)

    def facts(self, premise: str, pair: int) -> Facts:
        return self.findings[premise].facts(pair)


def argue(batch: Batch, keys: Ints, program: Program) -> Debate:
    case = Case(batch, keys)
    findings: dict[str, Finding] = {}
    for method in METHODS:
        if not program.evidence.isdisjoint(method.premises):
            findings |= method.find(case)
    strengths = {name: findings[name].strength for name in program.evidence}
    return Debate(case, findings, evaluate(program, strengths, len(case)))
