from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


def grouped(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    """Groups the values by key, in order. A key that was not there gives an empty list."""
    groups: dict[Key, list[Value]] = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def chunks(values: Iterable[Value], size: int) -> Iterator[list[Value]]:
    remaining = iter(values)
    while chunk := list(islice(remaining, size)):
        yield chunk
