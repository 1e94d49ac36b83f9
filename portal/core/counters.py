"""Counts per stretch of time, in a file that one host's processes all map.

Counting takes no query and no lock. Two processes may now and then count one hit between them.
"""

import mmap
import os
import time
from functools import cache
from hashlib import blake2b
from math import ceil
from typing import NamedTuple

from django.conf import settings

SLOTS = 1 << 16
FIELDS = 3
"""Whose the slot is, when its stretch ends, and its count."""
FIELD_BYTES = 8


class Rate(NamedTuple):
    most: int
    seconds: int


@cache
def _table() -> memoryview:
    size = SLOTS * FIELDS * FIELD_BYTES
    with (settings.ERGO_HOME / "counters").open("a+b") as file:
        # Written out in full, since touching a hole on a full disk would kill the process.
        file.write(bytes(max(size - os.fstat(file.fileno()).st_size, 0)))
        file.flush()
        return memoryview(mmap.mmap(file.fileno(), size)).cast("q")


def _slot(name: str) -> tuple[memoryview, int]:
    digest = blake2b(
        name.encode(errors="replace"), digest_size=7, key=settings.SECRET_KEY.encode()[:64]
    )
    owner = int.from_bytes(digest.digest())
    at = owner % SLOTS * FIELDS
    return _table()[at : at + FIELDS], owner


def seconds_to_wait(name: str, rate: Rate) -> int:
    """0 unless the rate has been used up."""
    slot, owner = _slot(name)
    left = ceil(slot[1] / 1000 - time.time())
    return min(left, rate.seconds) if slot[0] == owner and slot[2] >= rate.most and left > 0 else 0


def count(name: str, rate: Rate) -> None:
    slot, owner = _slot(name)
    now = int(time.time() * 1000)
    if slot[0] != owner or not now < slot[1] <= now + rate.seconds * 1000:
        slot[0], slot[1], slot[2] = owner, now + rate.seconds * 1000, 0
    slot[2] += 1


def forget(name: str) -> None:
    slot, owner = _slot(name)
    if slot[0] == owner:
        slot[2] = 0
