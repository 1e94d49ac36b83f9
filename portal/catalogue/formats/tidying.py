"""Cleans the text that other systems put into their metadata."""

import quopri
import re
from collections.abc import Iterable

import ftfy
from bs4 import BeautifulSoup

from portal.catalogue.formats.building import Written
from portal.core.text import decoded

_TAGS = "a|b|br|div|em|font|h[1-6]|i|img|li|p|script|span|strike|strong|style|su[bp]|table|u|ul"
_HTML = re.compile(rf"</(?:{_TAGS})\s*>|<br\s*/?>|<(?:img|p)[\s>]", re.IGNORECASE)
_BREAK = re.compile(r"(?i)(<br\b|</(?:p|div|li|h[1-6]|tr)\b)")
_PROSE = ("title", "description", "keywords", "authors", "publisher", "coverage", "licence")
_MOST_WORDS_IN_A_KEYWORD = 4
_VCARD_KEYS = (
    "VERSION|FN|N|NICKNAME|ORG|EMAIL|TEL|ADR|LABEL|URL|UID|KIND|TITLE|NOTE|ROLE|REV|PRODID|PHOTO"
    "|LOGO|BDAY|CATEGORIES|X-[A-Z-]+|END"
)
_VCARD_PROPERTY = re.compile(
    rf"(?:\n[ \t]*|(?:\s|\\n)(?=(?:{_VCARD_KEYS})[;:]))([\w.-]{{1,40}})((?:;[^:\s]{{0,200}})?):"
)


def plain_text(text: str) -> str:
    """Removes HTML, and mends mis-decoded letters. A mere `a < b` or `List<T>` is not HTML."""
    if _HTML.search(text):
        text = BeautifulSoup(_BREAK.sub(r"\n\1", text), "lxml").get_text()
    return ftfy.fix_text(text, unescape_html=True, uncurl_quotes=False, fix_character_width=False)


def keywords_in(texts: Iterable[str]) -> list[str]:
    """Splits the texts into keywords, since several often share one string."""
    found: list[str] = []
    for text in texts:
        parts = re.split(r"[;|\n]" if re.search(r"[;|\n]", text) else ",", text)
        is_list = ";" in text or all(
            len(part.split()) <= _MOST_WORDS_IN_A_KEYWORD for part in parts
        )
        is_person = ";" not in text and re.search(r", *\d{3,4}\??-", text)
        found += parts if is_list and not is_person else [text]
    return found


def tidied(written: Written) -> dict[str, list[str]]:
    clean = {
        name: [plain_text(text) if name in _PROSE else text for text in texts]
        for name, texts in written.items()
    }
    clean["keywords"] = keywords_in(clean.get("keywords", ()))
    for name in ("authors", "publisher"):
        clean[name] = [text for text in clean.get(name, ()) if not re.fullmatch(r"\S+@\S+", text)]
    clean["url"] = [url.replace("&amp;", "&") for url in clean.get("url", ())]
    return clean


def name_in_vcard(card: str) -> str:
    """Returns the name in a vCard, which may be plain text, on one line, empty or unterminated."""
    if "BEGIN:VCARD" not in card.upper():
        return card
    parts, found = _VCARD_PROPERTY.split(card), {}
    for key, options, value in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        is_quoted = "QUOTED-PRINTABLE" in options.upper()
        text = decoded(quopri.decodestring(value.encode())) if is_quoted else value
        found[key.upper()] = (text or "").strip()
    family, given = (*found.get("N", "").split(";"), "")[:2]
    name = found.get("FN") or f"{given} {family}".strip() or found.get("ORG", "").strip(";")
    return re.sub(r"\\([,;])", r"\1", name)
