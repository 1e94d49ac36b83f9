from dataclasses import dataclass

import numpy as np

from recommender.arrays import NO_IDS, NO_LISTS, Floats, Ints, Lists, top_in_group, zeros


@dataclass(frozen=True)
class Neighbours:
    """For each id, its few strongest neighbours, best first."""

    lists: Lists = NO_LISTS
    value: Floats = zeros(0, dtype="float32")
    learners: Ints = zeros(0)
    """How many stand behind each value, in tables that count people."""

    @classmethod
    def strongest(
        cls, sources: Ints, targets: Ints, value: Floats, keep: int, learners: Ints | None = None
    ) -> "Neighbours":
        kept = top_in_group(sources, value, keep)
        return cls(
            Lists.grouped(sources[kept], targets[kept]),
            value[kept].astype(np.float32),
            NO_IDS if learners is None else learners[kept].astype(np.int32),
        )
