"""A checked rule program."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

MAX_DEPTH = 8


class Kind(StrEnum):
    DEFINE = auto()
    SUPPORT = auto()
    OBJECTION = auto()
    BLOCK = auto()
    EXCEPTION = auto()
    STRICT = auto()


WEIGHED = (Kind.SUPPORT, Kind.OBJECTION)

Curve = tuple[float, float, float]
"""f(s) as shares of s, √s and s². They sum to 1, so f rises from 0 to 1."""
STRAIGHT: Curve = (1.0, 0.0, 0.0)


class Scale(Enum):
    """Whether a premise is a yes or no, or has degrees. Only a yes or no has a negation."""

    YES_NO = auto()
    GRADED = auto()


class Premise(NamedTuple):
    name: str
    negated: bool = False


@dataclass(frozen=True)
class Rule:
    kind: Kind
    name: str
    premises: tuple[Premise, ...]
    line: int
    needs_all: bool
    """Strength is the weakest premise's, and not the mean."""
    targets: tuple[str, ...] = ()
    weight: float = 0.0
    minimum: float = 0.0
    is_fixed: bool = False
    """The weight is not learned."""
    curve: Curve = STRAIGHT
    tilt: tuple[float, ...] = ()
    """The weight for a student is multiplied by exp(tilt · their situation)."""

    @property
    def is_off(self) -> bool:
        """Whether the rule is turned off by a weight of 0, and so makes no argument."""
        return self.kind in WEIGHED and self.weight == 0

    @property
    def sign(self) -> int:
        return -1 if self.kind == Kind.OBJECTION else 1


class ProgramError(ValueError):
    def __init__(self, line: int, problem: str) -> None:
        super().__init__(f"line {line}: {problem}")
        self.line = line


class Program:
    """Rules in an order where each comes after its sub-rules and after its exceptions."""

    def __init__(self, rules: Sequence[Rule], evidence: Mapping[str, Scale]) -> None:
        self._scales = evidence
        self.by_name: dict[str, Rule] = {}
        for rule in rules:
            if rule.name in self.by_name or rule.name in evidence:
                raise ProgramError(rule.line, f"the name {rule.name} is already taken")
            self.by_name[rule.name] = rule
        self.exceptions: dict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            self._check_premises(rule, evidence)
            self._check_targets(rule)
            for target in rule.targets:
                self.exceptions[target].append(rule)
        self.exceptions = dict(self.exceptions)
        self.rules = self._in_order()
        self.row = {rule.name: row for row, rule in enumerate(self.rules)}
        self.rows_of = {kind: [self.row[rule.name] for rule in self.of_kind(kind)] for kind in Kind}
        self.evidence = frozenset().union(
            *(
                self.evidence_of(rule)
                for rule in rules
                if rule.kind != Kind.DEFINE and not rule.is_off
            )
        )

    def evidence_of(self, rule: Rule) -> frozenset[str]:
        """Returns the evidence that a rule rests on, directly or through its sub-rules."""
        return self._evidence_of[rule.name]

    @cached_property
    def _evidence_of(self) -> dict[str, frozenset[str]]:
        under: dict[str, frozenset[str]] = {}
        for rule in self.rules:
            parts = (under.get(name, {name}) for name, _ in rule.premises)
            under[rule.name] = frozenset().union(*parts)
        return under

    @cached_property
    def in_use(self) -> list[tuple[int, Rule]]:
        """The rules to evaluate, with their rows.

        Those that are off, and their sub-rules, are left out.
        """
        return [
            (row, rule)
            for row, rule in enumerate(self.rules)
            if not rule.is_off and self.evidence_of(rule) <= self.evidence
        ]

    @cached_property
    def roots(self) -> list[tuple[int, Rule]]:
        """The rules that speak directly for or against an object, with their rows."""
        rules = self.of_kind(*WEIGHED, Kind.BLOCK, Kind.STRICT)
        return [(self.row[rule.name], rule) for rule in rules]

    def with_rules(self, changed: Iterable[Rule]) -> "Program":
        rules = self.by_name | {rule.name: rule for rule in changed}
        return Program(list(rules.values()), self._scales)

    def weighing_only(self, keep: Callable[[frozenset[str]], bool]) -> "Program":
        """Turns off each support and objection unless `keep` accepts its evidence."""
        return self.with_rules(
            replace(rule, weight=0, minimum=0)
            for rule in self.of_kind(*WEIGHED)
            if not keep(self.evidence_of(rule))
        )

    @cached_property
    def limits(self) -> "Program":
        """The program with only what blocks or excludes, which is far quicker to evaluate."""
        kept = {rule.name: rule for rule in self.rules if rule.kind not in WEIGHED}
        # An exception that only answered a weighed rule stays, with nothing left to defeat.
        rules = (
            replace(rule, targets=tuple(name for name in rule.targets if name in kept))
            for rule in kept.values()
        )
        return Program(list(rules), self._scales)

    def of_kind(self, *kinds: Kind) -> list[Rule]:
        """Returns the rules of these kinds, in the order of the text."""
        return [rule for rule in self.by_name.values() if rule.kind in kinds]

    def _check_premises(self, rule: Rule, evidence: Mapping[str, Scale]) -> None:
        for name, negated in rule.premises:
            if name not in evidence and name not in self.by_name:
                raise ProgramError(rule.line, f"the premise {name} is not defined")
            if name in self.by_name and self.by_name[name].kind != Kind.DEFINE:
                raise ProgramError(rule.line, f"{name} is an argument, and cannot be a premise")
            if negated and evidence.get(name) != Scale.YES_NO:
                raise ProgramError(rule.line, f"{name} is no yes-or-no fact, so it has no 'not'")

    def _check_targets(self, rule: Rule) -> None:
        for target in rule.targets:
            if target not in self.by_name:
                raise ProgramError(rule.line, f"there is no rule {target} to defeat")
            if self.by_name[target].kind == Kind.STRICT:
                raise ProgramError(rule.line, f"{target} is strict, so nothing can defeat it")

    def _in_order(self) -> list[Rule]:
        needs = {
            name: [premise.name for premise in rule.premises if premise.name in self.by_name]
            + [exception.name for exception in self.exceptions.get(name, ())]
            for name, rule in self.by_name.items()
        }
        try:
            order = list(TopologicalSorter(needs).static_order())
        except CycleError as error:
            cycle = error.args[1]
            line = max(self.by_name[name].line for name in cycle)
            raise ProgramError(line, f"these rules form a cycle: {' → '.join(cycle)}") from None
        depth: dict[str, int] = {}
        for name in order:
            depth[name] = 1 + max((depth[needed] for needed in needs[name]), default=0)
            if depth[name] > MAX_DEPTH:
                raise ProgramError(self.by_name[name].line, f"rules nest over {MAX_DEPTH} deep")
        return [self.by_name[name] for name in order]
