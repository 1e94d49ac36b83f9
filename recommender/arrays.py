"""Lists of lists as flat arrays, and the few operations on groups that the methods share."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log1p
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


@dataclass(frozen=True)
class Lists:
    """A list of lists. Row `r` is `items[starts[r]:starts[r + 1]]`, and is empty past the end."""

    starts: Ints
    items: Ints

    @classmethod
    def grouped(cls, rows: Ints, items: Ints, size: int = 0) -> Self:
        """Makes lists from (row, item) entries. `rows` must ascend."""
        lengths = np.bincount(rows, minlength=size)
        return cls(np.concatenate(([0], lengths.cumsum())), items.astype(np.int32))

    @classmethod
    def of(cls, lists: Iterable[Iterable[int]]) -> Self:
        starts = [0]
        items: list[int] = []
        for row in lists:
            items.extend(row)
            starts.append(len(items))
        return cls(np.array(starts), np.array(items, np.int32))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Ints:
        return self.items[self.starts[row] : self.starts[row + 1]] if row < len(self) else NO_IDS

    @property
    def lengths(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    @property
    def rows(self) -> Ints:
        """The row of each item."""
        return np.arange(len(self)).repeat(self.lengths) if len(self.items) else NO_IDS

    def expand(self, rows: Ints, limit: int | Ints | None = None) -> tuple[Ints, Ints]:
        """Returns, for each item of each of `rows`, its indices in `rows` and in `items`."""
        if not len(self.items):
            return NO_IDS, NO_IDS
        first = self.starts.take(rows, mode="clip")
        lengths = self.starts.take(rows + 1, mode="clip") - first
        if limit is not None:
            lengths = np.minimum(lengths, limit)
        return spans(first, lengths)

    def take(self, rows: Ints) -> "Lists":
        if not len(self.items):
            return Lists(np.zeros(len(rows) + 1, np.int64), self.items)
        owners, positions = self.expand(rows)
        return Lists.grouped(owners, self.items[positions], len(rows))

    def inverted(self) -> "Lists":
        """Returns, for each item, the rows that hold it."""
        return Lists.grouped(*split(np.sort(join(self.items, self.rows))))

    def replaced(self, rows: Ints, lists: "Lists") -> "Lists":
        """Returns a copy in which each of `rows` holds the matching row of `lists`, sorted."""
        kept = join(self.rows, self.items)[~np.isin(self.rows, rows)]
        keys = distinct(np.concatenate((kept, join(rows[lists.rows], lists.items))))
        return Lists.grouped(*split(keys))

    def keys(self) -> Ints:
        """Returns each (row, item) as one key, ascending."""
        return np.sort(join(self.rows, self.items)) if len(self.items) else NO_IDS


NO_IDS: Ints = np.empty(0, np.int64)
NO_LISTS = Lists.of([])


def spans(first: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Returns the index of the span, and the position, for every position of every span."""
    owners = np.arange(len(first)).repeat(lengths)
    return owners, np.arange(len(owners)) + (first - (lengths.cumsum() - lengths)).repeat(lengths)


def join(high: Ints, low: Ints) -> Ints:
    """Packs two ids into one key that sorts by the first and then by the second."""
    return (high.astype(np.int64, copy=False) << 32) | low


def split(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def locate(ascending: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Finds those of `wanted` that are present. Returns their indices in both arrays."""
    if not len(ascending):
        return NO_IDS, NO_IDS
    at = ascending.searchsorted(wanted)
    found = (ascending.take(at, mode="clip") == wanted).nonzero()[0]
    return found, at[found]


def contains(ascending: Ints, wanted: Ints) -> Bools:
    if not len(ascending):
        return np.zeros(len(wanted), bool)
    present: Bools = ascending.take(ascending.searchsorted(wanted), mode="clip") == wanted
    return present


def run_starts(groups: Ints) -> Bools:
    """Marks the first entry of each run of equal values."""
    starts = np.empty(len(groups), bool)
    starts[:1] = True
    np.not_equal(groups[1:], groups[:-1], out=starts[1:])
    return starts


def run_ends(groups: Ints) -> Bools:
    return run_starts(groups[::-1])[::-1]


def distinct(keys: Ints) -> Ints:
    # Several times faster than np.unique, which hashes first.
    ascending = np.sort(keys)
    return ascending.compress(run_starts(ascending))


def rank_in_group(groups: Ints) -> Ints:
    """Numbers the entries 0, 1, 2… within each run of equal values."""
    index = np.arange(len(groups))
    return index - np.maximum.accumulate(index * run_starts(groups))


def top_in_group(groups: Ints, values: Floats, count: int) -> Ints:
    """Returns the indices of each group's `count` highest values (≥ 0), best first."""
    # The bits of a non-negative float sort as the float does.
    descending = np.int32(0x7FFFFFFF) - values.astype(np.float32).view(np.int32)
    order = join(groups, descending).argsort(kind="stable")
    return order[rank_in_group(groups[order]) < count]


def sum_by(groups: Ints, values: Floats | Bools | Ints | None, size: int = 0) -> Floats:
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def max_by(groups: Ints, values: NDArray[Any], size: int) -> NDArray[Any]:
    highest = np.zeros(size, values.dtype)
    np.maximum.at(highest, groups, values)
    return highest


def best_of(group: int, groups: Ints, values: Floats) -> int:
    """Returns the index of one group's highest value."""
    members = (groups == group).nonzero()[0]
    return int(members[values[members].argmax()])


def ramp(values: Floats, low: float, high: float) -> Floats:
    """Scales values to 0 up to `low`, rising evenly to 1 at `high`."""
    return np.minimum(np.maximum((values - low) / (high - low), 0), 1)


def log_scale(values: Floats | Ints, low: float, high: float) -> Floats:
    """Scales values to 0 at 0 and 1 from `high`, by their logarithms above `low`."""
    scaled: Floats = np.minimum(np.log1p(values / low) / log1p(high / low), 1)
    return scaled


def lookup(table: NDArray[Any], ids: Ints) -> NDArray[Any]:
    """Returns the rows of `ids`. An id that is newer than the table gets the empty row 0."""
    ids = ids * (ids < len(table))
    # `take` is the quicker, but would first copy the whole of a column.
    rows: NDArray[Any] = table.take(ids, axis=0) if table.flags.c_contiguous else table[ids]
    return rows


def zeros(*shape: int, dtype: str = "int32") -> Any:
    """Declares a dataclass field whose default is an array of zeros."""
    return field(default_factory=lambda: np.zeros(shape, dtype))


def padded(array: NDArray[Any], size: int) -> NDArray[Any]:
    """Returns a copy with zeros appended, to at least `size` rows."""
    result = np.zeros(max(size, len(array)), array.dtype)
    result[: len(array)] = array
    return result
