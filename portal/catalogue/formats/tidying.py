"""Cleans the text that other systems put into their metadata."""

import re
from collections.abc import Iterable

import ftfy
from bs4 import BeautifulSoup

from portal.catalogue.formats.building import Written

_TAGS = "a|b|br|div|em|font|h[1-6]|i|img|li|p|script|span|strike|strong|style|su[bp]|table|u|ul"
_HTML = re.compile(rf"</(?:{_TAGS})\s*>|<br\s*/?>|<(?:img|p)[\s>]", re.IGNORECASE)
_BREAK = re.compile(r"(?i)(<br\b|</(?:p|div|li|h[1-6]|tr)\b)")
_PROSE = ("title", "description", "keywords", "authors", "publisher", "coverage", "licence")
_MOST_WORDS_IN_A_KEYWORD = 4


def plain_text(text: str) -> str:
    """Without HTML or mis-decoded letters. A mere `a < b` or `List<T>` is not HTML."""
    if _HTML.search(text):
        text = BeautifulSoup(_BREAK.sub(r"\n\1", text), "lxml").get_text()
    return ftfy.fix_text(text, unescape_html=True, uncurl_quotes=False, fix_character_width=False)


def keywords_in(texts: Iterable[str]) -> list[str]:
    """Several often share one string."""
    found: list[str] = []
    for text in texts:
        parts = re.split(r"[;|\n]" if re.search(r"[;|\n]", text) else ",", text)
        is_list = ";" in text or all(
            len(part.split()) <= _MOST_WORDS_IN_A_KEYWORD for part in parts
        )
        found += parts if is_list else [text]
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
    """The card may be plain text, on one line, empty or unterminated."""
    if "BEGIN:VCARD" not in card.upper():
        return card
    keys = "VERSION|FN|N|ORG|EMAIL|TEL|ADR|URL|UID|KIND|TITLE|NOTE|ROLE|REV|PRODID|X-[A-Z-]+|END"
    parts = re.split(rf"(?:\s|\\n)({keys})(?:;[^:\s]*)?:", card)
    found = {key: value.strip() for key, value in zip(parts[1::2], parts[2::2], strict=True)}
    family, given = (*found.get("N", "").split(";"), "")[:2]
    name = found.get("FN") or f"{given} {family}".strip() or found.get("ORG", "").strip(";")
    return re.sub(r"\\([,;])", r"\1", name)
