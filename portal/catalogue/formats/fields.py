"""Parsers for one written value of a metadata field. Each raises ValueError with the cause."""

import mimetypes
import re
import unicodedata
from collections.abc import Callable, Iterable
from urllib.parse import urlsplit

from django.utils.translation import gettext as _

from portal.catalogue.models import IDENTIFIER_LENGTH, NAME_LENGTH
from portal.catalogue.visibility import Visibility
from portal.catalogue.vocabularies import COST, VISIBILITY
from portal.core.report import quoted
from portal.core.tables.values import decimal

TITLE_LENGTH = 1000
URL_LENGTH = 2000
MAX_SUBJECT_DEPTH = 12

CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""Matches the characters that XML, or a database, cannot hold."""

_OFFICE = "application/vnd.openxmlformats-officedocument"
_EXTENSIONS = mimetypes.MimeTypes().types_map[True] | {
    ".flash": "application/x-shockwave-flash",
    ".md": "text/markdown",
    ".epub": "application/epub+zip",
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".odt": "application/vnd.oasis.opendocument.text",
    ".odp": "application/vnd.oasis.opendocument.presentation",
}


def line(text: str) -> str:
    return " ".join(paragraphs(text).split())


def paragraphs(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if not text.isprintable():
        text = CONTROLS.sub(" ", re.sub(r"\r\n?", "\n", text))
    return text.strip()


def at_most(length: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if len(text) > length:
            problem = _("%(text)s is over %(most)s characters")
            raise ValueError(problem % {"text": quoted(text), "most": f"{length:,}"})
        return line(text)

    return parse


title = at_most(TITLE_LENGTH)
identifier = at_most(IDENTIFIER_LENGTH)
name = at_most(NAME_LENGTH)


def split(text: str, separator: str = r"\|| \* ") -> list[str]:
    """Splits a text into its values. A backslash before a separator makes it plain text."""
    if "\\" not in text:
        return re.split(separator, text)
    parts = re.split(rf"(?<!\\)(?:{separator})", text)
    return [re.sub(rf"\\({separator})", r"\1", part) for part in parts]


def joined(values: Iterable[str], separator: str = "|", pattern: str = r"\|| \* ") -> str:
    """Joins values into one text, which `split` takes apart again."""
    escaped = (re.sub(rf"({pattern})", r"\\\1", value) for value in values)
    return separator.join(f"{value} " if value.endswith("\\") else value for value in escaped)


def subject_path(text: str) -> tuple[str, ...]:
    path = tuple(filter(None, map(name, split(text, ">"))))
    if len(path) > MAX_SUBJECT_DEPTH:
        raise ValueError(_("a subject is over %(most)d levels deep") % {"most": MAX_SUBJECT_DEPTH})
    return path


def write_path(names: Iterable[str]) -> str:
    return joined(names, " > ", ">")


def subject_paths(text: str) -> list[tuple[str, ...]]:
    return list(filter(None, map(subject_path, split(text))))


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
    raise ValueError(_("%(text)s is not an http or https address") % {"text": quoted(text)})


def visibility(text: str) -> str:
    """Parses a visibility.

    Unlike in other vocabularies, an unknown word is an error, since it must not publish the object.
    """
    if term := VISIBILITY.term(text or Visibility.EVERYONE):
        return term
    raise ValueError(f"{quoted(text)} is not 'everyone', 'lessons' or 'teachers'")


def media_type(text: str) -> str | None:
    lowered = text.lower().partition(";")[0].strip().rpartition("/mediatypes/")[2]
    if re.fullmatch(r"[a-z]+/[\w.+-]+|video|audio|image|text", lowered):
        return lowered
    extensions = (_EXTENSIONS.get(f".{word}") for word in re.findall(r"\w{2,}", lowered))
    return next(filter(None, extensions), None)


def cost(text: str) -> str | None:
    """Parses a cost, written as yes, no or a price, into "yes" or "no"."""
    try:
        return "yes" if decimal(text.strip("$€£ \xa0")) else "no"
    except ValueError:
        return COST.term(text)
