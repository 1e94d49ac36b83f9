from dataclasses import dataclass

import numpy as np

from recommender.arrays import Ints, Lists, join, locate, lookup, run_starts
from recommender.catalogue import Audience, Catalogue
from recommender.tables.usage import QUALITY_BAR, Tally

ANY_LANGUAGE = 1
TRAITS = {"medium": 1 << 29, "resource_styles": 1 << 30}
"""Each bit of these facts has lists too, as the topic that is this number plus the bit."""
TRAIT_BITS = 1 << np.arange(5)


def trait_topics(name: str, flags: Ints) -> tuple[Ints, Ints]:
    """Returns (row, topic) for each bit that is set."""
    rows, bits = (flags[:, None] & TRAIT_BITS).nonzero()
    return rows, TRAITS[name] + bits


@dataclass(frozen=True)
class PopularLists:
    """The objects of each (topic, language), most popular first. Topic 0 is everything."""

    keys: Ints
    objects: Lists

    @classmethod
    def of(cls, catalogue: Catalogue, tally: Tally) -> "PopularLists":
        facts = catalogue.facts
        everything = np.arange(len(catalogue))
        entries = [
            (everything, np.zeros_like(everything)),
            (catalogue.topics.rows, catalogue.topics.items),
        ]
        entries += [trait_topics(name, facts[name]) for name in TRAITS]
        objects, topics = map(np.concatenate, zip(*entries, strict=True))
        listed = ((facts["audience"] > Audience.NOBODY) & (facts["copy_of"] == 0))[objects]
        objects, topics = objects[listed], topics[listed]
        languages = np.concatenate(
            (np.full(len(objects), ANY_LANGUAGE), facts["language"][objects])
        )
        objects, keys = np.tile(objects, 2), join(np.tile(topics, 2), languages)

        # What most students cannot be offered goes last, or it could fill the front of a list.
        seldom_offered = (facts["audience"] < Audience.EVERYONE) | (
            facts["paid"] > facts["licensed"]
        )
        seldom_offered |= (facts["quality"] < QUALITY_BAR) | (facts["dead_link"] > 0)
        seldom_offered |= tally.is_rated_low(everything)
        place = np.lexsort(
            (facts["order"], -lookup(tally.learners, everything), seldom_offered)
        ).argsort()
        order = np.lexsort((place[objects], keys))
        starts = run_starts(keys[order])
        return cls(keys[order][starts], Lists.grouped(starts.cumsum() - 1, objects[order]))

    def front(self, topics: Ints, languages: Ints, depth: Ints) -> tuple[Ints, Ints]:
        """Returns the first `depth` objects of each list asked for, with the request's index."""
        asked, shelves = locate(self.keys, join(topics, languages))
        owners, positions = self.objects.expand(shelves, depth[asked])
        return asked[owners], self.objects.items[positions]
