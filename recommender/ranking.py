"""The one way to rank: `find_candidates`, then `argue`."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from recommender.arguments.dialectic import Verdict, evaluate
from recommender.arguments.parser import parse_program
from recommender.arguments.program import Kind, Program
from recommender.arguments.tree import Justification, justify
from recommender.arrays import Bools, Ints, distinct, rank_in_group
from recommender.batch import Batch
from recommender.evidence import METHODS, PREMISES
from recommender.evidence.popularity import most_popular
from recommender.method import Candidates, Facts, Finding, Method
from recommender.situation import situations

DEPTH = 30
"""The least depth of candidates, so that all lists up to this length start alike."""
CONTENDERS = 100


def read_program(text: str) -> Program:
    """Parses rules, and adds the strict ones that no program can leave out."""
    return parse_program(text, PREMISES, fixed=_rule_file("strict.rules"))


@cache
def shipped_program() -> Program:
    return read_program(shipped_text())


def shipped_text() -> str:
    return _rule_file("shipped.rules")


def _rule_file(name: str) -> str:
    return files("recommender.arguments").joinpath(name).read_text("utf-8")


def find_candidates(batch: Batch, program: Program, wanted: int = DEPTH) -> Ints:
    """Returns the (student row, object) pairs worth arguing about, as ascending keys."""
    depth = max(wanted, DEPTH)
    methods = _methods(program)
    votes = [vote for method in methods for vote in method.vote(batch)]
    included = [keys for method in methods for keys in method.always_include(batch, depth)]
    chosen = batch.most_voted(votes, CONTENDERS + depth - DEPTH)
    keys = np.concatenate((chosen, most_popular(batch, depth), *included))
    return distinct(np.concatenate((keys.compress(batch.is_on_offer(keys)), batch.repeatable)))


def _methods(program: Program) -> list[Method]:
    return [method for method in METHODS if not program.evidence.isdisjoint(method.premises)]


@dataclass(frozen=True)
class Ranking:
    """The evidence, the arguments and the score of every candidate."""

    candidates: Candidates
    findings: dict[str, Finding]
    verdict: Verdict

    def best(self, limit: int, among: Bools | bool = True) -> Ints:
        """Returns each student's best recommendable pairs, by student and then by rank."""
        pairs = (self.verdict.recommended & among).nonzero()[0]
        student = self.candidates.student[pairs]
        order = np.lexsort(
            (self.candidates.facts["order"][pairs], -self.verdict.score[pairs], student)
        )
        return pairs[order[rank_in_group(student[order]) < limit]]

    def withheld(self, shown: Ints, limit: int, among: Bools | bool = True) -> int:
        """Counts how many more would be on one student's list, if the device could play them."""
        if not self.candidates.batch.device.unplayable:
            return 0
        verdict = self.verdict
        program = verdict.program
        exclusions = np.count_nonzero(verdict.standing[program.rows_of[Kind.STRICT]], axis=0)
        is_supported = verdict.standing[program.rows_of[Kind.SUPPORT]].any(axis=0)
        is_withheld = self.candidates.batch.cannot_play(self.candidates.object) & (exclusions == 1)
        contenders = np.concatenate((shown, (is_withheld & is_supported & among).nonzero()[0]))
        order = np.lexsort((self.candidates.facts["order"][contenders], -verdict.score[contenders]))
        return int(np.count_nonzero(order[:limit] >= len(shown)))

    def justify(self, pair: int) -> Justification:
        return justify(self.verdict, pair)

    def facts(self, premise: str, pair: int) -> Facts:
        return self.findings[premise].facts(pair)


def argue(batch: Batch, keys: Ints, program: Program) -> Ranking:
    """Finds the evidence about these pairs, and applies the rules to it."""
    candidates = Candidates(batch, keys)
    findings: dict[str, Finding] = {}
    is_new = batch.recency[keys] == 0
    for method in _methods(program):
        found = method.find(candidates)
        if method.is_about_next_step and not is_new.all():
            found = {
                name: one._replace(strength=one.strength * is_new) for name, one in found.items()
            }
        findings |= found
    strengths = {name: findings[name].strength for name in program.evidence}
    return Ranking(
        candidates, findings, evaluate(program, strengths, candidates.student, situations(batch))
    )
