"""The rules in use, in plain words, with what they did in the last rebuild."""

from dataclasses import dataclass

import numpy as np
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from portal.recommendations.snapshots import Engine
from portal.recommendations.wording.titles import premise_description, rule_title
from recommender.arguments.program import WEIGHED, Kind, Premise, Rule


@dataclass(frozen=True)
class RuleSummary:
    name: str
    title: str
    words: str
    declared_weight: float | None
    weight: float | None
    fires: float | None
    """The percentage of candidates to which the rule applied. None until a rebuild has used it."""
    leads: float | None
    """The percentage of shortlisted objects for which it was the leading argument."""


def summarise_rules(engine: Engine) -> list[RuleSummary]:
    shortlists = engine.shortlists
    names = shortlists.rules.tolist()
    fires = dict(zip(names, 100 * shortlists.fired / max(shortlists.candidates[0], 1), strict=True))
    leading = np.bincount(shortlists.lead, minlength=len(names)) / max(len(shortlists.lead), 1)
    leads = dict(zip(names, 100 * leading, strict=True))
    return [
        RuleSummary(
            name=name,
            title=rule_title(name),
            words=in_words(rule),
            declared_weight=rule.weight if rule.kind in WEIGHED else None,
            weight=engine.program.by_name[name].weight if rule.kind in WEIGHED else None,
            fires=fires.get(name),
            leads=leads.get(name) if rule.kind == Kind.SUPPORT else None,
        )
        for name, rule in engine.declared.by_name.items()
    ]


def in_words(rule: Rule) -> str:
    frame = {
        Kind.DEFINE: _("Holds %(condition)s."),
        Kind.SUPPORT: _("Argues for a resource %(condition)s."),
        Kind.OBJECTION: _("Argues against a resource %(condition)s."),
        Kind.BLOCK: _("Defeats every support %(condition)s."),
        Kind.EXCEPTION: _("Defeats %(targets)s %(condition)s."),
        Kind.STRICT: _("Always excludes a resource %(condition)s."),
    }[rule.kind]
    is_mean = not rule.needs_all and len(rule.premises) > 1
    condition = (
        _("by the share of these that hold: %(premises)s") if is_mean else _("if %(premises)s")
    )
    premises = get_text_list([_premise(premise) for premise in rule.premises], _("and"))
    return frame % {
        "condition": condition % {"premises": premises},
        "targets": get_text_list(list(rule.targets), _("and")),
    }


def _premise(premise: Premise) -> str:
    words = premise_description(premise.name)
    return _("it is false that %(premise)s") % {"premise": words} if premise.negated else words
