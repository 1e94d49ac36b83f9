"""Turns the text of one metadata field into its value. Parsers raise ValueError with the cause."""

import mimetypes
import re
import unicodedata
from collections.abc import Callable
from urllib.parse import urlsplit

from portal.catalogue.models import IDENTIFIER_LENGTH, NAME_LENGTH
from portal.catalogue.vocabularies import COST, VISIBILITY
from portal.core.report import quoted
from portal.core.tables.values import decimal

TITLE_LENGTH = 1000
URL_LENGTH = 2000
MAX_VALUES = 500
MAX_SUBJECT_DEPTH = 12

_OFFICE = "application/vnd.openxmlformats-officedocument"
_EXTENSIONS = mimetypes.MimeTypes().types_map[True] | {
    ".md": "text/markdown",
    ".epub": "application/epub+zip",
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".odt": "application/vnd.oasis.opendocument.text",
    ".odp": "application/vnd.oasis.opendocument.presentation",
}


def line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def paragraphs(text: str) -> str:
    return re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text))


def at_most(length: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if len(text) > length:
            raise ValueError(f"{quoted(text)} is over {length:,} characters")
        return line(text)

    return parse


title = at_most(TITLE_LENGTH)
identifier = at_most(IDENTIFIER_LENGTH)
name = at_most(NAME_LENGTH)


def several(text: str) -> list[str]:
    values = list(dict.fromkeys(filter(None, map(line, re.split(r"\|| \* ", text)))))
    if len(values) > MAX_VALUES:
        raise ValueError(f"it has over {MAX_VALUES} values")
    return values


def identifiers(text: str) -> list[str]:
    return [identifier(value) for value in several(text)]


def subject_paths(text: str) -> list[tuple[str, ...]]:
    paths = [tuple(filter(None, map(name, path.split(">")))) for path in several(text)]
    if any(len(path) > MAX_SUBJECT_DEPTH for path in paths):
        raise ValueError(f"a subject is over {MAX_SUBJECT_DEPTH} levels deep")
    return [path for path in paths if path]


def web_address(text: str) -> str:
    if not text:
        return ""
    address = at_most(URL_LENGTH)(f"https://{text}" if text.lower().startswith("www.") else text)
    try:
        parts = urlsplit(address)
        if parts.scheme in ("http", "https") and parts.hostname and address.isprintable():
            return address
    except ValueError:
        pass
    raise ValueError(f"{quoted(text)} is not an http or https address")


def visibility(text: str) -> str:
    """Unlike other vocabularies, a word that is not understood must not publish the object."""
    if term := VISIBILITY.term(text or "everyone"):
        return term
    raise ValueError(f"{quoted(text)} is neither 'everyone' nor 'teachers'")


def media_type(text: str) -> str | None:
    lowered = text.lower().partition(";")[0].strip()
    if re.fullmatch(r"[a-z]+/[\w.+-]+|video|audio|image|text", lowered):
        return lowered
    return _EXTENSIONS.get("." + lowered.lstrip("."))


def cost(text: str) -> str | None:
    """Yes or no, or a price."""
    try:
        return "yes" if decimal(text.strip("$€£ \xa0")) else "no"
    except ValueError:
        return COST.term(text)
