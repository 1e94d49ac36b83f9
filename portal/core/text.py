import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bs4 import UnicodeDammit

_UNSPACED = "\u3041-\u3096\u30a1-\u30fa\u3400-\u4dbf\u4e00-\u9fff"
"""Chinese and Japanese put no spaces between words, so each character counts as one."""
_ASCII_WORD = re.compile("[a-z0-9]+")
_FORMULA = re.compile(r"'*[=+@\t\r-](?!\d+$)")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Letters and digits only, without case or accents, for matching what people type."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def words(text: str) -> list[str]:
    """The words of a text, each without case or accents."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+", bare)


def decoded(data: bytes, likely: Iterable[str] = ()) -> str | None:
    """None if the bytes are not text."""
    # Named in full, or the result would depend on which guessing packages are installed.
    guess = UnicodeDammit(data, user_encodings=["utf-8", *likely, "cp1252"])
    return None if guess.contains_replacement_characters else guess.unicode_markup


def spreadsheet_safe(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    """The reverse of `spreadsheet_safe`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
