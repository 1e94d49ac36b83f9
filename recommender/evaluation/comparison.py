"""Hides each student's last new object, learns from the rest, and sees who finds it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import WEIGHED, Program
from recommender.arrays import Ints, rank_in_group
from recommender.evaluation.hybrids import HYBRIDS, Ranking
from recommender.evaluation.metrics import TOP, Scores, gains, measure
from recommender.evidence import METHODS
from recommender.learning.registry import learn_snapshot
from recommender.learning.training_data import TrainingData
from recommender.learning.weights import collect_training_cases, fit_weights
from recommender.ranking import shipped_program
from recommender.shortlists import Shortlists, shortlist
from recommender.tables.content import Content

STUDENTS_TESTED = 5000
FEWEST_STUDENTS = 20
PAPER_MODULES = {
    "content-based": ("C1", "C2", "C3", "C4"),
    "collaborative": ("O1",),
    "knowledge-based": ("K1",),
}
COMPARED = [method for method in METHODS if method.is_evaluated]
ROWS = 2 + 2 * len(COMPARED) + len(PAPER_MODULES) + len(HYBRIDS) + 1


class Row(NamedTuple):
    group: str
    """overall, alone, paper or without"""
    name: str
    scores: Scores
    leads: float | None = None
    """For a method alone: its share of the main reasons in Ergo's own top tens."""


class TooLittleDataError(ValueError):
    pass


class Comparison:
    def __init__(self, data: TrainingData, content: Content, program: Program, today: int) -> None:
        training, self.held_back = data.hiding_last_steps(STUDENTS_TESTED)
        if len(self.held_back.answers) < FEWEST_STUDENTS:
            raise TooLittleDataError
        self.program, self.today = program, today
        self.snapshot = learn_snapshot(training, content)
        self.cases = collect_training_cases(training, content, program, today)
        self.objects = int(np.count_nonzero(data.catalogue.facts["order"]))

    def rows(self) -> Iterator[Row]:
        ergo = self._refitted(lambda evidence: True)
        yield self._row("overall", "Ergo", self._rankings(ergo))
        yield self._row("overall", "most popular", self._rank(_plain_program("popular")))
        leads = ergo.rules[ergo.lead[rank_in_group(ergo.objects.rows) < TOP]]
        for method in COMPARED:
            own = frozenset(method.premises)
            rules = [
                rule.name for rule in self.program.rules if self.program.evidence_of(rule) <= own
            ]
            alone = self._row("alone", method.name, self._rankings(self._refitted(own.issuperset)))
            yield alone._replace(leads=float(np.isin(leads, rules).sum() / max(len(leads), 1)))
            yield self._row("without", method.name, self._rankings(self._refitted(own.isdisjoint)))
        yield from self._paper()

    def _paper(self) -> Iterator[Row]:
        modules = {
            name: self._rank(_plain_program(*rules)) for name, rules in PAPER_MODULES.items()
        }
        yield from (self._row("paper", name, rankings) for name, rankings in modules.items())
        # Ordering the modules on the hidden steps themselves can only flatter the hybrids.
        best_first = sorted(
            modules.values(),
            key=lambda found: -gains(_places(found), self.held_back.answers).mean(),
        )
        for name, hybrid in HYBRIDS.items():
            rng = Random(0)
            lists = [hybrid(rankings, rng) for rankings in zip(*best_first, strict=True)]
            yield self._row("paper", name, [dict.fromkeys(objects, 0) for objects in lists])
        every_rule = (rule for rules in PAPER_MODULES.values() for rule in rules)
        yield self._row("paper", "argumentation", self._rank(_plain_program(*every_rule)))

    def _refitted(self, keep: Callable[[frozenset[str]], bool]) -> Shortlists:
        program = self.program.weighing_only(keep)
        program = fit_weights(self.cases.under(program)).applied_to(program)
        return shortlist(self.snapshot, program, self.held_back.students, self.today)

    def _rank(self, program: Program) -> list[Ranking]:
        return self._rankings(
            shortlist(self.snapshot, program, self.held_back.students, self.today)
        )

    def _rankings(self, found: Shortlists) -> list[Ranking]:
        rankings: dict[int, Ranking] = {
            student: {} for student in self.held_back.students.ids.tolist()
        }
        columns = found.objects.rows, found.objects.items, found.score
        for student, obj, score in zip(*(column.tolist() for column in columns), strict=True):
            rankings[student][obj] = score
        return list(rankings.values())

    def _row(self, group: str, name: str, rankings: list[Ranking]) -> Row:
        return Row(group, name, measure(_places(rankings), self.held_back.answers, self.objects))


def _places(rankings: list[Ranking]) -> Ints:
    return np.array([[*ranking, *[0] * TOP][:TOP] for ranking in rankings])


def _plain_program(*names: str) -> Program:
    """Returns the shipped program with these rules at weight 1, and the other weights at 0."""
    program = shipped_program()
    return program.with_rules(
        replace(rule, weight=float(rule.name in names), minimum=0)
        for rule in program.of_kind(*WEIGHED)
    )
