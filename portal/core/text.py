import re
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Letters and digits only, without case or accents, for matching what people type."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text.casefold()))


def spreadsheet_safe(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    risky = text.startswith(("=", "+", "-", "@", "\t", "\r")) and not text[1:].isdecimal()
    return f"'{text}" if risky else text
