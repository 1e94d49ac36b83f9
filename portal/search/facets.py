"""Narrows a search's matches, and counts what each further choice would leave."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.catalogue.kinds import Kind
from portal.catalogue.models import Repository
from portal.catalogue.subjects import SubjectTree
from portal.catalogue.vocabularies import DIFFICULTY
from portal.core.templatetags.prose import name_of_language
from recommender.arrays import Ints, lookup
from recommender.catalogue import Catalogue
from recommender.tables.clusters import length_class
from recommender.traits import Medium, language_of

NAMES = ("subject", "kind", "language", "difficulty", "length", "repository")
OPTIONS = 30


@dataclass(frozen=True)
class Option:
    value: str
    label: str
    count: int
    is_chosen: bool


@dataclass(frozen=True)
class Facet:
    name: str
    label: str
    options: list[Option]


def _kind(code: int) -> tuple[str, str]:
    kind = Kind(str(Medium(code).name).lower())
    return kind.value, str(kind.label)


def _difficulty(code: int) -> tuple[str, str]:
    term = list(DIFFICULTY.labels)[code - 1]
    return term, DIFFICULTY.label(term)


def _length(code: int) -> tuple[str, str]:
    lengths = (
        ("short", _("Up to 10 min")),
        ("medium", _("10 to 40 min")),
        ("long", _("Over 40 min")),
    )
    return lengths[code - 1]


def _language(code: int) -> tuple[str, str]:
    return language_of(code), capfirst(name_of_language(language_of(code)))


class Facets:
    def __init__(
        self, catalogue: Catalogue, found: Ints, chosen: Mapping[str, Any], tree: SubjectTree
    ) -> None:
        self.tree, self.chosen = (
            tree,
            {name: str(chosen[name]) for name in NAMES if chosen.get(name)},
        )
        wanted = ("medium", "language", "level", "seconds", "repository")
        rows, self.subject_ids = catalogue.object_ids.rows(found), catalogue.subject_ids
        facts = {name: lookup(catalogue.facts[name], rows) for name in wanted}
        self.topics = catalogue.topics.take(rows)
        names = dict(Repository.objects.values_list("pk", "name"))
        self.columns: dict[str, tuple[str, Ints, Callable[[int], tuple[str, str]]]] = {
            "kind": (_("Format"), facts["medium"], _kind),
            "language": (_("Language"), facts["language"], _language),
            "difficulty": (_("Difficulty"), np.nan_to_num(facts["level"]).astype(int), _difficulty),
            "length": (_("Length"), length_class(facts["seconds"]), _length),
            "repository": (
                _("Repository"),
                facts["repository"],
                lambda pk: (str(pk), names.get(pk, "")),
            ),
        }
        self.passes = {name: self._passes(name, value) for name, value in self.chosen.items()}
        self.size = len(found)
        self.kept = found[self._within()]

    def _passes(self, name: str, value: str) -> Any:
        if name == "subject":
            subject = self.subject_ids.row(
                int(value) if value.isdecimal() and len(value) < 19 else 0
            )
            return np.bincount(self.topics.rows, self.topics.items == subject, len(self.topics)) > 0
        _label, codes, describe = self.columns[name]
        return np.isin(
            codes,
            [code for code in np.unique(codes).tolist() if code and describe(code)[0] == value],
        )

    def _within(self, besides: str = "") -> Any:
        tests = [test for name, test in self.passes.items() if name != besides]
        return np.logical_and.reduce([np.ones(self.size, bool), *tests])

    def counted(self) -> list[Facet]:
        """Returns the facets with their counts.

        Each facet's counts ignore its own choice, so that one can change it.
        """
        facets = [Facet("subject", _("Subject"), self._subjects())]
        for name, (label, codes, describe) in self.columns.items():
            present, counts = np.unique(codes[self._within(besides=name)], return_counts=True)
            described = (
                (*describe(code), count)
                for code, count in zip(present.tolist(), counts.tolist(), strict=True)
                if code
            )
            options = [
                Option(value, text, count, value == self.chosen.get(name))
                for value, text, count in described
            ]
            facets.append(Facet(name, label, options))
        return [facet for facet in facets if facet.options]

    def _subjects(self) -> list[Option]:
        """Returns the subjects to offer: the path to the chosen one, then its fullest children."""
        topics = self.topics.items[self._within(besides="subject")[self.topics.rows]]
        sizes = np.bincount(topics).tolist()
        counts = Counter(dict(zip(self.subject_ids.by_row.tolist(), sizes, strict=False)))
        chosen = next((pk for pk in self.tree.by_id if str(pk) == self.chosen.get("subject")), None)
        below = sorted(self.tree.children(chosen), key=lambda child: -counts[child.pk])[:OPTIONS]
        path = self.tree.path(chosen)
        return [
            Option(str(s.pk), str(s), counts[s.pk], s in path)
            for s in (*path, *below)
            if counts[s.pk]
        ]
