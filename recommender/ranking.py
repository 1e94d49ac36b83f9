"""The one way to rank: `candidates`, then `argue`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from recommender.arguments.dialectic import Verdict, evaluate
from recommender.arguments.parser import parse_program
from recommender.arguments.program import Kind, Program
from recommender.arguments.tree import Justification, justify
from recommender.arrays import Bools, Ints, distinct, rank_in_group
from recommender.evidence import METHODS, PREMISES
from recommender.evidence.batch import Batch
from recommender.evidence.case import Case, Facts, Finding, Method
from recommender.evidence.popularity import most_popular
from recommender.evidence.situation import situations
from recommender.snapshot import Snapshot
from recommender.students import Students

DEPTH = 30
"""A list of up to this length is the start of any longer one up to it."""
CONTENDERS = 100
CELLS_PER_BATCH = 6_000_000
MOST_PER_BATCH = 256


def read_program(text: str) -> Program:
    """The rules in `text`, after the strict ones that no program can leave out."""
    return parse_program(text, PREMISES, fixed=_rule_file("strict.rules"))


@cache
def shipped_program() -> Program:
    return read_program(shipped_text())


def shipped_text() -> str:
    return _rule_file("shipped.rules")


def _rule_file(name: str) -> str:
    return files("recommender.arguments").joinpath(name).read_text("utf-8")


def batch_size(snapshot: Snapshot) -> int:
    """A batch has scratch arrays of students × objects, which should stay in the cache."""
    return min(max(CELLS_PER_BATCH // len(snapshot.catalogue), 1), MOST_PER_BATCH)


def batches(
    snapshot: Snapshot, students: Students, today: int, *, shuffled: bool = False
) -> Iterator[tuple[Ints, Batch]]:
    """Each batch, with its rows in `students`."""
    count, size = len(students), batch_size(snapshot)
    order = np.random.default_rng(0).permutation(count) if shuffled else np.arange(count)
    for start in range(0, count, size):
        rows = np.sort(order[start : start + size])
        yield rows, Batch(snapshot, students.take(rows), today)


def candidates(batch: Batch, program: Program, wanted: int = DEPTH) -> Ints:
    """The (student row, object) pairs worth arguing about, as ascending keys."""
    depth = max(wanted, DEPTH)
    methods = _methods(program)
    votes = [vote for method in methods for vote in method.vote(batch)]
    assured = [keys for method in methods for keys in method.assure(batch, depth)]
    elected = batch.elect(votes, CONTENDERS + depth - DEPTH)
    keys = np.concatenate((elected, most_popular(batch, depth), *assured))
    return distinct(np.concatenate((keys.compress(batch.is_on_offer(keys)), batch.recalled)))


def _methods(program: Program) -> list[Method]:
    return [method for method in METHODS if not program.evidence.isdisjoint(method.premises)]


@dataclass(frozen=True)
class Debate:
    """The outcome for every pair of a case."""

    case: Case
    findings: dict[str, Finding]
    verdict: Verdict

    def best(self, limit: int, among: Bools | bool = True) -> Ints:
        """Each student's best recommendable pairs, by student and then by rank."""
        pairs = (self.verdict.recommended & among).nonzero()[0]
        student = self.case.student[pairs]
        order = np.lexsort((self.case.facts["order"][pairs], -self.verdict.score[pairs], student))
        return pairs[order[rank_in_group(student[order]) < limit]]

    def withheld(self, shown: Ints, limit: int, among: Bools | bool = True) -> int:
        """How many more would be on one student's list, if the device could play them."""
        if not self.case.batch.device.unplayable:
            return 0
        verdict = self.verdict
        program = verdict.program
        exclusions = np.count_nonzero(verdict.standing[program.rows_of[Kind.STRICT]], axis=0)
        is_supported = verdict.standing[program.rows_of[Kind.SUPPORT]].any(axis=0)
        is_withheld = self.case.batch.cannot_play(self.case.object) & (exclusions == 1)
        contenders = np.concatenate((shown, (is_withheld & is_supported & among).nonzero()[0]))
        order = np.lexsort((self.case.facts["order"][contenders], -verdict.score[contenders]))
        return int(np.count_nonzero(order[:limit] >= len(shown)))

    def justify(self, pair: int) -> Justification:
        return justify(self.verdict, pair)

    def facts(self, premise: str, pair: int) -> Facts:
        return self.findings[premise].facts(pair)


def argue(batch: Batch, keys: Ints, program: Program) -> Debate:
    case = Case(batch, keys)
    findings: dict[str, Finding] = {}
    is_new = batch.recency[keys] == 0
    for method in _methods(program):
        found = method.find(case)
        if method.is_about_next_step and not is_new.all():
            found = {
                name: one._replace(strength=one.strength * is_new) for name, one in found.items()
            }
        findings |= found
    strengths = {name: findings[name].strength for name in program.evidence}
    return Debate(case, findings, evaluate(program, strengths, case.student, situations(batch)))
