"""Limits on how often something may happen, counted in Django's file cache in ERGO_HOME.

Every process sees the same counts, and counting needs neither the database nor Redis. A count is
never evicted before its period ends, and is stored under a keyed hash that hides its name.
"""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache as memory
from django.core.cache.backends.filebased import FileBasedCache
from django.core.files import locks
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from portal.core.errors import UserError

FOLDER = "limits"

_memory_lock = Lock()


class LimitError(UserError):
    """A limit has been reached, and lifts in `seconds`."""

    def __init__(self, cause: str, seconds: int) -> None:
        minutes = ceil(seconds / 60)
        when_to_retry = ngettext(
            "Try again in %(minutes)d minute.", "Try again in %(minutes)d minutes.", minutes
        )
        super().__init__(f"{cause} {when_to_retry % {'minutes': minutes}}")
        self.seconds = seconds


class Limit(NamedTuple):
    """Allows each name a count of `most` in `seconds`. The period starts at the first use."""

    most: int
    seconds: int
    cause: object
    """The first sentence of the error."""

    def spend(self, name: str, amount: int = 1) -> int:
        """Adds the amount and returns the new count, or raises LimitError and adds nothing."""
        with self._cache(name) as (cache, key):
            count, ends = self._checked(cache, key, amount)
            if amount:
                cache.set(key, (count + amount, ends), ends - time.time())
        return count + amount

    def spend_in_batches(self, name: str) -> None:
        """Counts one, for what happens too often to write a file each time.

        Until half is spent, each process keeps up to a hundredth of the limit in its memory.
        """
        key = f"{self.most}/{self.seconds}/{_key(name)}"
        with _memory_lock:
            waiting, known = memory.get(key, (0, 0))
            can_wait = waiting < self.most // 100 and known < self.most // 2
            memory.set(key, (waiting + 1 if can_wait else 0, known), self.seconds)
        if can_wait:
            return
        known = self.most
        try:
            known = self.spend(name, waiting + 1)
        finally:
            with _memory_lock:
                memory.set(key, (memory.get(key, (0, 0))[0], known), self.seconds)

    def check(self, name: str, amount: int) -> None:
        """Raises LimitError if the amount could not be spent."""
        with self._cache(name) as (cache, key):
            self._checked(cache, key, amount)

    def clear(self, name: str) -> None:
        with self._cache(name) as (cache, key):
            cache.delete(key)

    def _checked(self, cache: FileBasedCache, key: str, amount: int) -> tuple[int, float]:
        count, ends = cache.get(key, (0, time.time() + self.seconds))
        if count + amount > self.most:
            raise LimitError(str(self.cause), max(ceil(ends - time.time()), 1))
        return count, ends

    @contextmanager
    def _cache(self, name: str) -> Iterator[tuple[FileBasedCache, str]]:
        key = _key(name)
        # The cache lists its folder at each write, so the counts are spread over many.
        folder = settings.ERGO_HOME / FOLDER / str(self.seconds) / key[:2]
        cache = FileBasedCache(str(folder), {"OPTIONS": {"MAX_ENTRIES": sys.maxsize}})
        with _locked(folder):
            yield cache, key


def _key(name: str) -> str:
    return salted_hmac(FOLDER, name.encode(errors="replace"), algorithm="sha256").hexdigest()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    with (folder / "lock").open("ab") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def forget_ended_counts() -> None:
    """Deletes the files of counts whose period has ended.

    The cache removes an expired file only when it is asked for that key again.
    """
    for folder in (settings.ERGO_HOME / FOLDER).glob("*/*"):
        ended = time.time() - int(folder.parent.name)
        with _locked(folder):
            for file in folder.glob(f"*{FileBasedCache.cache_suffix}"):
                if file.stat().st_mtime < ended:
                    file.unlink()
