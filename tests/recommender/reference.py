"""The semantics of a rule program for one pair, in exact fractions and by plain recursion."""

from fractions import Fraction
from typing import NamedTuple


class Rule(NamedTuple):
    kind: str
    name: str
    premises: list
    """(name, negated)"""
    all_of: bool
    targets: list
    weight: int

    def text(self):
        defeats = f"defeats {', '.join(self.targets)}" if self.targets else ""
        premises = ", ".join(f"not {name}" if negated else name for name, negated in self.premises)
        weight = f"weight {self.weight}" if self.kind in ("support", "objection") else ""
        return f"{self.kind} {self.name} {defeats} <- {'all of' * self.all_of} {premises} {weight}"


class Reference:
    def __init__(self, rules, evidence):
        """`evidence` maps a name to a Fraction, or to None for unknown."""
        self.rules = {rule.name: rule for rule in rules}
        self.evidence = evidence

    def of_kind(self, kind):
        return [rule for rule in self.rules.values() if rule.kind == kind]

    def premise(self, name, negated):
        if name in self.rules:
            return self.standing(self.rules[name])
        value = self.evidence[name]
        if value is None:
            return Fraction(0)
        return 1 - value if negated else value

    def strength(self, rule):
        if rule.kind in ("support", "objection") and not rule.weight:
            return Fraction(0)
        values = [self.premise(*premise) for premise in rule.premises]
        if rule.kind == "strict":
            return Fraction(all(values))
        if rule.kind in ("define", "support") and not rule.all_of:
            return sum(values) / len(values)
        return min(values)

    def is_defeated(self, rule):
        if rule.kind == "support" and any(map(self.standing, self.of_kind("block"))):
            return True
        return any(
            rule.name in exception.targets and self.standing(exception) >= self.strength(rule)
            for exception in self.of_kind("exception")
        )

    def standing(self, rule):
        return Fraction(0) if self.is_defeated(rule) else self.strength(rule)

    def score(self):
        def total(kind):
            return sum(rule.weight * self.standing(rule) for rule in self.of_kind(kind))

        return total("support") - total("objection")

    def is_recommended(self):
        supported = any(map(self.standing, self.of_kind("support")))
        return supported and not any(map(self.standing, self.of_kind("strict")))

    def facts_behind(self, rule):
        facts = set()
        for name, negated in rule.premises:
            if self.premise(name, negated):
                facts |= (
                    self.facts_behind(self.rules[name]) if name in self.rules else {(name, negated)}
                )
        return facts
