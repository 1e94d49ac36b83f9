"""What a rebuild learned about the rules, in a form that is stored as JSON."""

from dataclasses import dataclass, field, replace

from recommender.arguments.program import WEIGHED, Program, Rule


@dataclass(frozen=True)
class Weights:
    cases: int = 0
    """Held-out steps whose object was among the candidates."""
    shipped_ndcg: float = 0.0
    learned_ndcg: float = 0.0
    """Both are measured on cases that the fit did not see."""
    learned: dict[str, list[float]] = field(default_factory=dict)
    """By signature: the weight, the curve and the tilt. Empty if the shipped weights were kept."""

    def applied_to(self, program: Program) -> Program:
        """Returns the program with the learned weights. An edited rule keeps its declared one."""
        changed = []
        for rule in program.of_kind(*WEIGHED):
            if found := self.learned.get(signature(rule)):
                weight, straight, root, square, *tilt = found
                curve = straight, root, square
                changed.append(replace(rule, weight=weight, curve=curve, tilt=tuple(tilt)))
        return program.with_rules(changed)


def signature(rule: Rule) -> str:
    """Returns all that a rule declares as text, whatever its place in the program."""
    premises = ", ".join("not " * negated + name for name, negated in rule.premises)
    return (
        f"{rule.kind} {rule.name} <- {'all of ' * rule.needs_all}{premises}"
        f" weight {rule.weight:g} minimum {rule.minimum:g}{' fixed' * rule.is_fixed}"
    )
