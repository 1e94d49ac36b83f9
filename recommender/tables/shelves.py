from dataclasses import dataclass

import numpy as np

from recommender.arrays import Ints, Lists, join, locate, lookup, run_starts
from recommender.catalogue import Audience, Catalogue

ANY_LANGUAGE = 1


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
        place = np.lexsort(
            (facts["order"], -lookup(learners, everything), seldom_offered)
        ).argsort()
        order = np.lexsort((place[objects], keys))
        starts = run_starts(keys[order])
        return cls(keys[order][starts], Lists.grouped(starts.cumsum() - 1, objects[order]))

    def front(self, topics: Ints, languages: Ints, depth: Ints) -> tuple[Ints, Ints]:
        """The first `depth` objects of each shelf asked for, with the index of the request."""
        asked, shelves = locate(self.keys, join(topics, languages))
        owners, positions = self.objects.expand(shelves, depth[asked])
        return asked[owners], self.objects.items[positions]
