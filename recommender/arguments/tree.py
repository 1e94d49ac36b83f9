"""The dialectical tree of one pair, read off the arrays that ranked it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from recommender.arguments.dialectic import Verdict
from recommender.arguments.program import Kind, Premise, Rule


class Argument(NamedTuple):
    rule: Rule
    favours: bool
    """Whether it speaks for recommending."""
    strength: float
    contribution: float
    defeated: bool
    premises: tuple[Premise, ...]
    """The evidence that holds, through any sub-rules that stand."""
    attackers: tuple["Argument", ...]
    """Exceptions to it or to its sub-rules. A block attacks every support, and is a root."""


@dataclass(frozen=True)
class Justification:
    score: float
    recommended: bool
    roots: tuple[Argument, ...]
    """Those that counted most come first."""

    @property
    def lead(self) -> Argument | None:
        """The undefeated support that counted most."""
        return next((root for root in self.roots if root.favours and not root.defeated), None)

    @cached_property
    def arguments(self) -> list[Argument]:
        """The whole tree, each rule once, with attackers after their targets."""
        seen: dict[str, Argument] = {}
        waiting = list(reversed(self.roots))
        while waiting:
            argument = waiting.pop()
            if argument.rule.name not in seen:
                seen[argument.rule.name] = argument
                waiting.extend(reversed(argument.attackers))
        return list(seen.values())


def justify(verdict: Verdict, pair: int) -> Justification:
    reader = _Reader(verdict, pair)
    roots = [
        reader.argument(rule, favours=rule.kind is Kind.SUPPORT)
        for row, rule in verdict.program.roots
        if reader.strength[row] > 0
    ]
    roots.sort(key=lambda root: -abs(root.contribution))
    return Justification(float(verdict.score[pair]), bool(verdict.recommended[pair]), tuple(roots))


class _Reader:
    def __init__(self, verdict: Verdict, pair: int) -> None:
        self.verdict, self.pair, self.program = verdict, pair, verdict.program
        self.strength: list[float] = verdict.strength[:, pair].tolist()
        self.standing: list[float] = verdict.standing[:, pair].tolist()
        self.contribution: list[float] = verdict.contribution[:, pair].tolist()
        self.built: dict[tuple[str, bool], Argument] = {}

    def argument(self, rule: Rule, *, favours: bool) -> Argument:
        """Returns a rule's argument. It is built once, however many other rules share it."""
        if not (built := self.built.get((rule.name, favours))):
            row, (premises, attackers) = self.program.row[rule.name], self._grounds(rule, favours)
            contribution = self.contribution[row] + 0.0  # Adding zero turns -0.0 into 0.0.
            strength, defeated = self.strength[row], self.standing[row] == 0
            built = Argument(rule, favours, strength, contribution, defeated, premises, attackers)
            self.built[rule.name, favours] = built
        return built

    def _grounds(
        self, rule: Rule, favours: bool
    ) -> tuple[tuple[Premise, ...], tuple[Argument, ...]]:
        """Returns the premises that hold under a rule's argument, and the argument's attackers."""
        rows, (first, *others) = self.program.row, rule.premises
        if not others and first.name not in rows and rule.name not in self.program.exceptions:
            return rule.premises, ()
        premises: list[Premise] = []
        attackers = {
            exception.name: self.argument(exception, favours=not favours)
            for exception in self.program.exceptions.get(rule.name, ())
            if self.strength[rows[exception.name]] > 0
        }
        for premise in rule.premises:
            if premise.name not in rows:
                if self.verdict.premises[premise][self.pair] > 0:
                    premises.append(premise)
            elif self.strength[rows[premise.name]] > 0:
                part = self.argument(self.program.by_name[premise.name], favours=favours)
                attackers |= {attacker.rule.name: attacker for attacker in part.attackers}
                if not part.defeated:
                    premises.extend(part.premises)
        return tuple(dict.fromkeys(premises)), tuple(attackers.values())
