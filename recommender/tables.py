"""The sparse tables that agents precompute and evidence reads."""

from dataclasses import dataclass, field

import numpy as np

from recommender.arrays import (
    NO_IDS,
    NO_LISTS,
    Floats,
    Ints,
    Lists,
    join,
    locate,
    padded,
    run_starts,
    top_in_group,
)
from recommender.catalogue import Audience, Catalogue
from recommender.history import History

ANY_LANGUAGE = 1


@dataclass(frozen=True)
class Neighbours:
    """For each id, its few strongest neighbours, best first."""

    lists: Lists = NO_LISTS
    value: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    count: Ints = field(default_factory=lambda: NO_IDS)
    """How many learners stand behind each value, where it counts people."""

    @classmethod
    def strongest(
        cls, sources: Ints, targets: Ints, value: Floats, keep: int, count: Ints | None = None
    ) -> "Neighbours":
        kept = top_in_group(sources, value, keep)
        return cls(
            Lists.grouped(sources[kept], targets[kept]),
            value[kept].astype(np.float32),
            NO_IDS if count is None else count[kept].astype(np.int32),
        )


@dataclass(frozen=True)
class Tally:
    """Per object: the learners who opened it, those who rated it, and the sum of their ratings."""

    learners: Ints
    raters: Ints
    stars: Ints

    @classmethod
    def of(cls, history: History, size: int) -> "Tally":
        objects, rated = history.objects.items, history.rating > 0
        return cls(
            np.bincount(objects, minlength=size),
            np.bincount(objects[rated], minlength=size),
            np.bincount(objects[rated], history.rating[rated], size).astype(np.int64),
        )

    def covering(self, size: int) -> "Tally":
        return Tally(*(padded(tally, size) for tally in (self.learners, self.raters, self.stars)))


@dataclass(frozen=True)
class Shelves:
    """The objects of each (topic, language), most popular first. Topic 0 is everything."""

    keys: Ints
    objects: Lists

    @classmethod
    def of(cls, catalogue: Catalogue, learners: Ints) -> "Shelves":
        facts = catalogue.facts
        everything = np.arange(len(catalogue))
        objects = np.concatenate((everything, catalogue.topics.rows))
        topics = np.concatenate((np.zeros_like(everything), catalogue.topics.items))
        listed = facts["audience"][objects] > Audience.NOBODY
        objects, topics = objects[listed], topics[listed]
        languages = np.concatenate(
            (np.full(len(objects), ANY_LANGUAGE), facts["language"][objects])
        )
        objects, keys = np.tile(objects, 2), join(np.tile(topics, 2), languages)

        # What most students cannot be offered goes last, or it could fill a shelf's front.
        seldom_offered = (facts["audience"] < Audience.EVERYONE) | (
            facts["paid"] > facts["licensed"]
        )
        place = np.lexsort((facts["order"], -learners[: len(facts)], seldom_offered)).argsort()
        order = np.lexsort((place[objects], keys))
        starts = run_starts(keys[order])
        return cls(keys[order][starts], Lists.grouped(starts.cumsum() - 1, objects[order]))

    def front(self, topics: Ints, languages: Ints, depth: Ints) -> tuple[Ints, Ints]:
        """The first `depth` objects of each shelf asked for, with the index of the request."""
        asked, shelves = locate(self.keys, join(topics, languages))
        owners, positions = self.objects.expand(shelves, depth[asked])
        return asked[owners], self.objects.items[positions]
