"""Decodes bytes, folds text for matching, and makes text safe for spreadsheets."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

import chardet

_UNSPACED = "\u3041-\u3096\u30a1-\u30fa\u3400-\u4dbf\u4e00-\u9fff"
"""Characters that each count as a word, since Chinese and Japanese put no spaces between words."""
_ASCII_WORD = re.compile("[a-z0-9]+")
_FORMULA = re.compile(r"'*[=+@\t\r-](?!\d+$)")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Keeps only letters and digits, without case or accents, for matching what people type."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def words(text: str) -> list[str]:
    """Returns the words of a text, each without case or accents."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+", bare)


def encoding_of(data: bytes) -> str | None:
    """Names the encoding of the bytes, or returns None if they are not text."""
    # By default chardet looks only at the start, and the first accent may come later.
    options: dict[str, Any] = {"max_bytes": len(data) or 1, "prefer_superset": True}
    return chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, **options)["encoding"]


def decoded(data: bytes) -> str | None:
    """Returns the bytes as text, or None if they are not text."""
    encoding = encoding_of(data)
    return data.decode(encoding, "replace") if encoding else None


def spreadsheet_safe(text: str) -> str:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    """Removes the apostrophe that `spreadsheet_safe` adds."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
