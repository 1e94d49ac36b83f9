"""The subject tree, and distances in it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from recommender.arrays import Bools, Ints, Lists, contains, distinct, join, lookup, split, zeros


@dataclass(frozen=True)
class Taxonomy:
    paths: Ints = zeros(1, 1)
    """Row `s` is 0, then the subjects from the root down to `s`, and then zeros."""
    depth: Ints = zeros(1)
    keeps_apart: Bools = zeros(1, dtype="bool")
    """The subject's children do not lead to one another, as English does not lead to Italian."""

    @classmethod
    def of(
        cls, parents: Mapping[int, int | None], keeping_apart: Collection[int] = ()
    ) -> "Taxonomy":
        chains = {}
        for subject in parents:
            chain = chains[subject] = [subject]
            while parent := parents.get(chain[0]):
                chain.insert(0, parent)
        size = max(parents, default=0) + 1
        paths = np.zeros((size, 1 + max(map(len, chains.values()), default=0)), np.int32)
        for subject, chain in chains.items():
            paths[subject, 1 : 1 + len(chain)] = chain
        keeps_apart = np.isin(np.arange(size), list(keeping_apart))
        return cls(paths, np.count_nonzero(paths, axis=1).astype(np.int32), keeps_apart)

    def known(self, subjects: Ints) -> Ints:
        """Replaces any subject that is newer than the tree with 0."""
        return subjects * (subjects < len(self.paths))

    def parent(self, subjects: Ints) -> Ints:
        parents: Ints = self.paths[subjects, np.maximum(self.depth[subjects] - 1, 0)]
        return parents

    def meet(self, first: Ints, second: Ints) -> tuple[Ints, Ints]:
        """Returns the nearest common ancestor (0 if no path is allowed) and the path's length."""
        common = shared = np.zeros(np.broadcast(first, second).shape, np.int32)
        for level in self.paths.T[1:]:
            ancestor = level[first]
            same = (ancestor == level[second]) & (ancestor > 0)
            common, shared = np.where(same, ancestor, common), shared + same
        forbidden = self.keeps_apart[common] & (common != first) & (common != second)
        return common * ~forbidden, self.depth[first] + self.depth[second] - 2 * shared

    def narrowest_and_all(self, subjects: Lists) -> tuple[Lists, Lists]:
        """Returns each row without its subjects' ancestors, and each row with all of them."""
        paths = lookup(self.paths, subjects.items)
        keys = join(subjects.rows[:, None], paths)
        is_own = paths == subjects.items[:, None]
        own, above = distinct(keys[is_own]), distinct(keys[(paths > 0) & ~is_own])
        narrowest, everything = own[~contains(above, own)], distinct(keys[paths > 0])
        return (
            Lists.grouped(*split(narrowest), len(subjects)),
            Lists.grouped(*split(everything), len(subjects)),
        )
