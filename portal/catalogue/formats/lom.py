"""Reads IEEE LOM in its dialects: IMS metadata, LOM-ES, LOM-FR, NL LOM, OBAA and the like."""

import re

from portal.catalogue.formats.fields import write_path
from portal.catalogue.formats.tidying import name_in_vcard, plain_text, tidied
from portal.catalogue.formats.xml import Element, attribute, find, first_text, text_of
from portal.catalogue.vocabularies import language_tag, last_part
from portal.core.text import folded

# In the order of the standard, and with its capitals, since the export writes from these too.
PATHS = {
    "title": "general/title",
    "language": "general/language",
    "description": "general/description",
    "keywords": "general/keyword",
    "coverage": "general/coverage",
    "structure": "general/structure",
    "aggregation_level": "general/aggregationLevel",
    "version": "lifeCycle/version",
    "status": "lifeCycle/status",
    "format": "technical/format",
    "size": "technical/size",
    "url": "technical/location",
    "duration": "technical/duration",
    "interactivity_type": "educational/interactivityType",
    "types": "educational/learningResourceType",
    "interactivity_level": "educational/interactivityLevel",
    "semantic_density": "educational/semanticDensity",
    "end_users": "educational/intendedEndUserRole",
    "contexts": "educational/context",
    "ages": "educational/typicalAgeRange",
    "difficulty": "educational/difficulty",
    "learning_time": "educational/typicalLearningTime",
    "cost": "rights/cost",
    "licence": "rights/description",
}
EXTENSIONS = ("repository", "visibility", "quality", "text")
"""The fields that LOM has no place for. Ergo's export puts them under `ergo`."""
SUBJECT_PURPOSES = ("", "discipline", "disciplina", "idea", "idee", "domainedenseignement")
_WRAPPERS = "value|datetime|duration|vcard|entry|id"


def is_lom(element: Element) -> bool:
    return bool(find(element, "general"))


def read_lom(lom: Element) -> dict[str, list[str]]:
    language = language_tag(first_text(lom, "general/language")) or ""

    def values(parent: Element, path: str) -> list[str]:
        return [_value(element, language) for element in find(parent, path.lower())]

    def contributions(*roles: str) -> list[Element]:
        every = find(lom, "lifecycle/contribute")
        return [part for part in every if _says(values(part, "role"), roles)]

    def names(parts: list[Element]) -> list[str]:
        return [name_in_vcard(card) for part in parts for card in values(part, "entity|centity")]

    written = {name: values(lom, path) for name, path in PATHS.items()}
    authors = contributions("author", "creator", "autor", "auteur")
    publishers = contributions("publisher", "editeur") or contributions("editor")
    dated = (*publishers, *authors, *find(lom, "lifecycle/contribute"))
    written |= {
        "authors": names(authors),
        "publisher": names(publishers),
        "date": [date for part in dated for date in values(part, "date")],
        "requires": [
            entry
            for relation in find(lom, "relation")
            if _says(values(relation, "kind"), ("requires",))
            for entry in values(relation, "resource/identifier|catalogentry")
        ],
    }
    is_export = bool(find(lom, "ergo"))
    written["subjects"] = [
        write_path(name if is_export else plain_text(name) for name in _taxa(path, language))
        for classification in find(lom, "classification")
        if _says(values(classification, "purpose") or [""], SUBJECT_PURPOSES)
        or folded(first_text(classification, "purpose/label")) in SUBJECT_PURPOSES[1:]
        for path in find(classification, "taxonpath")
    ]
    if is_export:
        extensions = {name: values(lom, f"ergo/{name}") for name in EXTENSIONS}
        return written | extensions | {"identifier": values(lom, "general/identifier")}

    identifiers = [
        _identifier(part, language) for part in find(lom, "general/identifier|catalogentry")
    ]
    written["identifier"] = identifiers
    written["url"] += [text for text in identifiers if text.startswith(("http://", "https://"))]
    # A lone digit is a place in the producer's own list of choices, and not a price.
    written["cost"] = [
        f"#{text}" if re.fullmatch("[1-9]", text) else text for text in written["cost"]
    ]
    return tidied(written)


def _says(texts: list[str], terms: tuple[str, ...]) -> bool:
    return any(folded(last_part(text)) in terms for text in texts)


def _value(element: Element, language: str) -> str:
    """Returns an element's text, from inside any wrappers. It prefers a string in `language`."""
    for name in _WRAPPERS.split("|"):
        for inner in find(element, name):
            return _value(inner, language)
    strings = [string for string in find(element, "string|langstring") if text_of(string)]
    for string in strings:
        tag = language_tag(attribute(string, "language") or attribute(string, "lang")) or "?"
        if tag[:2] == language[:2]:
            return text_of(string)
    if strings:
        return text_of(strings[0])
    return (element.text or "").strip() if find(element, "source|description") else text_of(element)


def _identifier(element: Element, language: str) -> str:
    """Returns an identifier's entry, with its catalogue in front if it is short.

    A short entry, such as 1, means something only together with its catalogue.
    """
    catalogue, entry = first_text(element, "catalog"), _value(element, language)
    return f"{catalogue}:{entry}" if catalogue and 0 < len(entry) < 8 else entry


def _taxa(parent: Element, language: str) -> list[str]:
    """Returns the names along a taxon path. IEEE lists the levels in a row, and IMS nests them."""
    names = []
    for taxon in find(parent, "taxon"):
        names += [_value(entry, language) for entry in find(taxon, "entry")[:1]]
        names += _taxa(taxon, language)
    return [name for name in names if name]
