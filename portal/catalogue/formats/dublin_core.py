"""Reads Dublin Core, simple or qualified."""

import re

from portal.catalogue.formats.tidying import tidied
from portal.catalogue.formats.xml import Element, attribute, find, text_of
from portal.catalogue.vocabularies import language_tag

ELEMENTS = {
    "title": "title",
    "keywords": "subject",
    "language": "language",
    "authors": "creator",
    "publisher": "publisher",
    "types": "type",
    "format": "format",
    "coverage": "coverage|temporal",
    "licence": "license|rights",
    "end_users": "audience",
    "contexts": "educationlevel",
}
_ADDRESS = re.compile(r"https?://\S+$")


def is_dublin_core(element: Element) -> bool:
    return any(
        "purl.org/dc/" in str(child.tag) or str(child.tag).startswith("dc:") for child in element
    )


def read_dublin_core(record: Element) -> dict[str, list[str]]:
    def elements(path: str) -> list[Element]:
        found = find(record, path)
        return [item for one in found for item in find(one, "alt|seq|bag/li") or [one]]

    language = next(filter(None, (language_tag(text_of(e)) for e in elements("language"))), "")

    def is_foreign(element: Element) -> bool:
        tag = language_tag(attribute(element, "lang"))
        return bool(language and tag and tag[:2] != language[:2])

    def values(path: str) -> list[str]:
        found = sorted(elements(path), key=is_foreign)
        return [text_of(element) or attribute(element, "resource") for element in found]

    identifiers = [*values("identifier"), attribute(record, "about")]
    addresses = (
        re.sub(r"^(?:doi:)?(?=10\.\d{4,}/)", "https://doi.org/", text) for text in identifiers
    )
    written = {name: values(path) for name, path in ELEMENTS.items()} | {
        "identifier": [text for text in identifiers if " " not in text],
        "url": [text for text in (*addresses, *values("relation|source")) if _ADDRESS.match(text)],
        "description": [
            text for text in values("abstract") + values("description") if not _ADDRESS.match(text)
        ],
        # Repositories list the day of deposit beside the day of publication, which is earlier.
        "date": values("issued") + values("created") + sorted(values("date")),
    }
    written["licence"].sort(key=lambda text: not _ADDRESS.match(text))
    written["format"].sort(key=lambda text: "/" not in text)
    return tidied(written)
