"""Tells this code from any other, so that tables learned by other code are not built upon."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import recommender

PACKAGES = ("agents", "portal", "recommender")


@cache
def code_version() -> str:
    """Returns a digest of Ergo's source. Nobody has to remember to raise a number."""
    root, digest = Path(recommender.__file__).parents[1], sha256()
    for package in PACKAGES:
        for pattern in ("*.py", "*.rules"):
            for path in sorted((root / package).rglob(pattern)):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
