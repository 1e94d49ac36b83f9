"""Dublin Core, simple or qualified."""

import re

from portal.catalogue.formats.tidying import tidied
from portal.catalogue.formats.xml import Element, attribute, find, text_of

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
    def values(path: str) -> list[str]:
        found = find(record, path)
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
    return tidied(written)
