"""Gives things rows without gaps, so that an array's size does not depend on their ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recommender.arrays import Ints, contains, distinct, lookup, zeros


@dataclass(frozen=True)
class IdMap:
    """Maps database ids to rows and back. The id 0 means none, and has the row 0."""

    by_row: Ints = zeros(1, dtype="int64")

    def __len__(self) -> int:
        return len(self.by_row)

    @cached_property
    def _sorted(self) -> tuple[Ints, Ints]:
        rows = self.by_row.argsort(kind="stable")
        return self.by_row[rows], rows

    def extended(self, ids: Ints | Sequence[int]) -> "IdMap":
        """Returns a map that also has these ids. New ones come last, in order, and no row moves."""
        ids = np.asarray(ids, np.int64)
        new = distinct(ids[~contains(self._sorted[0], ids)])
        return IdMap(np.concatenate((self.by_row, new))) if len(new) else self

    def rows(self, ids: Ints | Sequence[int]) -> Ints:
        """Returns each id's row. An id that the map lacks gets the row just past the end."""
        (known, rows), wanted = self._sorted, np.asarray(ids, np.int64)
        at = known.searchsorted(wanted)
        is_known = known.take(at, mode="clip") == wanted
        return np.where(is_known, rows.take(at, mode="clip"), len(self))

    def ids(self, rows: Ints | Sequence[int]) -> Ints:
        """Returns each row's id, or 0 for a row past the end."""
        return lookup(self.by_row, np.asarray(rows, np.int64))

    def row(self, pk: int) -> int:
        return int(self.rows([pk])[0])

    def id(self, row: int) -> int:
        return int(self.by_row[row]) if 0 < row < len(self) else 0
