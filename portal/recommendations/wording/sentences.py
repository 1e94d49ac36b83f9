"""Words arguments as sentences, using only the phrases of premises that hold."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from portal.accounts.models import Profile
from portal.catalogue.models import LearningObject
from portal.recommendations.wording.context import (
    Names,
    PhraseContext,
    Translations,
    translations_in,
)
from portal.recommendations.wording.entries import fill
from portal.recommendations.wording.evidence import WORDING
from portal.recommendations.wording.titles import rule_title
from recommender.arguments.program import Premise
from recommender.arguments.tree import Argument, Justification
from recommender.evidence.popularity import METHOD as POPULARITY
from recommender.method import Facts

TRAITS_IN_A_SENTENCE = 3
TRAITS = [name for name, entry in WORDING.items() if entry.is_trait]


class WordedArgument(NamedTuple):
    rule: str
    kind: str
    stance: str
    strength: float
    contribution: float
    defeated: bool
    text: str
    attacked_by: list[str]

    @property
    def title(self) -> str:
        return rule_title(self.rule)


@dataclass(frozen=True)
class SentenceWriter:
    """Writes the sentences about one object, for one person."""

    profile: Profile
    object: LearningObject
    facts: Mapping[str, Facts]
    names: Names

    @cached_property
    def _translations(self) -> Translations:
        return translations_in(get_language())

    def reason(self, justification: Justification) -> str:
        """Returns the one sentence on a card, which is that of the support that counted most."""
        lead = justification.lead
        if lead is None:
            return ""
        standing = [root for root in justification.roots if root.favours and not root.defeated]
        # Anyone can see that a title matches their search, so the next argument says more.
        if lead.premises == (Premise("title_matches"),) and standing[1:]:
            lead = standing[1]
        if all(
            premise.name in POPULARITY.premises for root in standing for premise in root.premises
        ):
            clause = next(self._clauses(lead.premises))
            return _("Popularity is the only reason so far: %(clause)s.") % {"clause": clause}
        return self._sentence(lead.premises)

    def arguments(self, justification: Justification) -> list[WordedArgument]:
        """Returns every argument with its sentence."""
        worded = []
        said: set[Premise] = set()
        for argument in justification.arguments:
            premises: Sequence[Premise] = argument.premises
            if any(map(_is_trait, premises)):
                # Rules C1 to C4 share most of their premises, and would all read alike.
                unsaid = [premise for premise in premises if premise not in said]
                said.update(_telling_traits(unsaid))
                premises = unsaid or premises
            worded.append(self._worded(argument, premises))
        return worded

    def _worded(self, argument: Argument, premises: Sequence[Premise]) -> WordedArgument:
        rule, favours, strength, contribution, defeated, _premises, attackers = argument
        stance, text = "for" if favours else "against", self._sentence(premises)
        attacked_by = [attacker.rule.name for attacker in attackers] if attackers else []
        return WordedArgument(
            rule.name, rule.kind, stance, strength, contribution, defeated, text, attacked_by
        )

    def _sentence(self, premises: Sequence[Premise]) -> str:
        if len(premises) == 1 and not _is_trait(premises[0]):
            text = self._phrase(premises[0])
        else:
            text = self._joined(list(dict.fromkeys(self._clauses(premises))))
        return f"{text[:1].upper()}{text[1:]}."

    def _joined(self, clauses: list[str]) -> str:
        return clauses[0] if len(clauses) == 1 else get_text_list(list(clauses), _("and"))

    def _clauses(self, premises: Sequence[Premise]) -> Iterator[str]:
        for premise in premises:
            if not _is_trait(premise):
                yield self._phrase(premise)
        if traits := [self._phrase(trait) for trait in _telling_traits(premises)]:
            yield _("it %(traits)s") % {"traits": self._joined(traits)}

    def _phrase(self, premise: Premise) -> str:
        entry = WORDING[premise.name]
        context = PhraseContext(
            self.profile, self.object, self.facts[premise.name], self.names, self._translations
        )
        return fill(entry.negation if premise.negated else entry.sentence, context)


def _is_trait(premise: Premise) -> bool:
    return WORDING[premise.name].is_trait


def _telling_traits(premises: Sequence[Premise]) -> list[Premise]:
    traits = sorted(filter(_is_trait, premises), key=lambda p: (TRAITS.index(p.name), p.negated))
    return traits[:TRAITS_IN_A_SENTENCE]
