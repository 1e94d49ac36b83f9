import re
import unicodedata
from functools import lru_cache

from bs4 import UnicodeDammit

_FORMULA = re.compile(r"'*[=+@\t\r-](?!\d+$)")


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Letters and digits only, without case or accents, for matching what people type."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def words(text: str) -> list[str]:
    """The words of a text, each without case or accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return re.findall(r"[^\W_]+", bare)


def decoded(data: bytes) -> str | None:
    """None if the bytes are not text."""
    guess = UnicodeDammit(data, user_encodings=["utf-8"])
    return None if guess.contains_replacement_characters else guess.unicode_markup


def spreadsheet_safe(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def without_guard(text: str) -> str:
    """The reverse of `spreadsheet_safe`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text, 1) else text
