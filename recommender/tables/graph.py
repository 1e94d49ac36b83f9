"""The knowledge graph that students explore, and a pool of four-step paths through it."""

from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from recommender.arrays import NO_LISTS, Bools, Floats, Ints, Lists, zeros
from recommender.taxonomy import Taxonomy

NODES = 4
GENES = 8
KEPT_NEIGHBOURS = 3
UNRELATED = 6
"""The distance between subjects that no path joins."""


class Link(IntEnum):
    """How a link's target stands to its source. The most telling come first."""

    BUILDS_ON = 1
    TAUGHT_NEXT = 2
    IS_BASIS = 3
    OPENED_NEXT = 4
    SAME_SUBJECT = 5
    SIMILAR = 6


@dataclass(frozen=True)
class Pool:
    paths: Ints = zeros(0, NODES)
    genes: Floats = zeros(0, NODES - 1, GENES, dtype="float32")
    topics: Floats = zeros(0, 1, dtype="float32")
    """A unit vector for each path."""
    spread: Floats = zeros(0, dtype="float32")
    """How far apart in topic its neighbouring steps are."""

    def __len__(self) -> int:
        return len(self.paths)

    def take(self, rows: Ints | Bools) -> "Pool":
        return Pool(*(column[rows] for column in vars(self).values()))

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(
            *map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True))
        )


@dataclass(frozen=True)
class Graph:
    links: Lists = NO_LISTS
    kind: Ints = zeros(0)
    """The `Link` of each item of `links`."""
    before: Ints = zeros(1, KEPT_NEIGHBOURS)
    after: Ints = zeros(1, KEPT_NEIGHBOURS)
    discipline: Ints = zeros(1)
    era: Floats = zeros(1, dtype="float32")
    """Each object's place in time or in difficulty, from 0 to 1."""
    topic: Floats = zeros(1, 1, dtype="float16")
    """A unit vector for each object."""
    taxonomy: Taxonomy = field(default_factory=Taxonomy)
    pool: Pool = field(default_factory=Pool)

    def __len__(self) -> int:
        return len(self.era)

    def walks(self, starts: Ints, rng: np.random.Generator, allowed: Bools | None = None) -> Ints:
        """Returns a random path from each start, less dead ends and repeats."""
        links = self.links
        if allowed is not None:
            kept = allowed[links.items]
            links = Lists.grouped(links.rows[kept], links.items[kept], len(self))
            starts = starts[allowed[starts]]
        paths, lengths = starts[:, None], links.lengths
        for _ in range(NODES - 1):
            paths = paths[lengths[paths[:, -1]] > 0]
            last = paths[:, -1]
            step = links.items[links.starts[last] + rng.integers(lengths[last])]
            paths = np.column_stack((paths, step))[(paths != step[:, None]).all(axis=1)]
        unique: Ints = np.unique(paths.astype(np.int32), axis=0)
        return unique

    def link_between(self, source: int, target: int) -> tuple[int, int]:
        """Returns a link's kind and, if it is a shared subject, that subject."""
        _, at = self.links.expand(np.array([source]))
        kind = int(self.kind[at[self.links.items[at] == target][0]])
        return kind, int(self.discipline[target]) * (kind == Link.SAME_SUBJECT)

    def described(self, paths: Ints) -> Pool:
        vectors = self.topic[paths].astype(np.float32)
        total = vectors.sum(axis=1)
        total /= np.maximum(np.linalg.norm(total, axis=1, keepdims=True), 1e-9)
        spread = 1 - (vectors[:, 1:] * vectors[:, :-1]).sum(axis=2).mean(axis=1)
        return Pool(paths, self._genes(paths[:, :-1], paths[:, 1:]), total, spread)

    def _genes(self, source: Ints, target: Ints) -> Floats:
        """Returns each edge's genes (equations 6 to 9), averaged over its source's neighbours."""
        genes = [self._differences(source, target)[..., 1:]]
        for neighbours in (self.before[source], self.after[source]):
            differences = self._differences(neighbours, target[..., None])
            count = np.maximum(np.count_nonzero(neighbours, axis=-1), 1)
            genes.append(
                (differences * (neighbours > 0)[..., None]).sum(axis=-2) / count[..., None]
            )
        return np.concatenate(genes, axis=-1, dtype=np.float32)

    def _differences(self, first: Ints, second: Ints) -> Floats:
        """Returns the differences in catalogue order, discipline and era, each from 0 to 1."""
        first, second = np.broadcast_arrays(first, second)
        ours, theirs = self.discipline[first], self.discipline[second]
        common, distance = self.taxonomy.meet(ours, theirs)
        discipline = np.minimum(np.where(common > 0, distance / UNRELATED, 1), 1)
        # Without subjects, how the objects are worded and linked stands in.
        untagged = (ours == 0) | (theirs == 0)
        vectors = (self.topic[ends[untagged]].astype(np.float32) for ends in (first, second))
        discipline[untagged] = np.clip(1 - np.einsum("ij,ij->i", *vectors), 0, 1)
        place = np.abs(first - second) / len(self)
        return np.stack((place, discipline, np.abs(self.era[first] - self.era[second])), axis=-1)
