"""Clusters of objects by their metadata (Rodríguez, Duque and Ovalle)."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommender.arrays import Floats, Ints, padded, zeros
from recommender.catalogue import Catalogue
from recommender.traits import Medium

# Each number's range. Lengths of time are compared by their logarithms.
NUMBERS = {
    "seconds": (np.log1p(30), np.log1p(4 * 3600)),
    "duration": (np.log1p(30), np.log1p(4 * 3600)),
    "level": (1, 5),
    "aggregation": (1, 4),
    "interactivity": (1, 5),
    "density": (1, 5),
    "age": (4, 22),
}
BITS = {
    "medium": 5,
    "resource_types": 15,
    "interactivity_styles": 4,
    "resource_styles": 4,
    "contexts": 4,
}
SHORT_SECONDS = 10 * 60
LONG_SECONDS = 40 * 60


class Description(NamedTuple):
    """What most of a cluster's objects have in common. 0 is nothing."""

    length: int = 0
    """1 short, 2 medium, 3 long."""
    level: int = 0
    """1 introductory, 2 intermediate, 3 advanced."""
    medium: int = 0


@dataclass(frozen=True)
class Clusters:
    """The clusters, numbered from 1. An object with no metadata to go by is in none."""

    centres: Floats = zeros(0, 0, dtype="float32")
    descriptions: Ints = zeros(1, 3)
    of_object: Ints = zeros(1)

    def description(self, number: int) -> Description:
        return Description(*self.descriptions[number].tolist())

    def placing(self, catalogue: Catalogue, objects: Ints) -> "Clusters":
        """Returns a copy in which new or edited objects have joined their nearest cluster."""
        of_object = padded(self.of_object, len(catalogue))
        if len(self.centres):
            of_object[objects] = nearest(metadata_vectors(catalogue.facts[objects]), self.centres)
        return replace(self, of_object=of_object)


def metadata_vectors(facts: NDArray[Any]) -> Floats:
    """Encodes metadata: numbers from 0 to 1, categories one-hot, and NaN for unknown."""
    columns = []
    for name, (low, high) in NUMBERS.items():
        values = np.log1p(facts[name]) if name in ("seconds", "duration") else facts[name]
        columns.append(np.clip((values - low) / (high - low), 0, 1)[:, None])
    for name, bits in BITS.items():
        flags = facts[name][:, None]
        # Scaled so that two different categories are 1 apart, as the ends of a number are.
        columns.append(np.where(flags > 0, (flags >> np.arange(bits) & 1) * 0.5**0.5, np.nan))
    return np.hstack(columns, dtype=np.float32)


def nearest(vectors: Floats, centres: Floats) -> Ints:
    """Returns each vector's nearest cluster, by Euclidean distance over its known fields."""
    known = ~np.isnan(vectors)
    distance = known @ np.square(centres).T - 2 * np.nan_to_num(vectors) @ centres.T
    clusters: Ints = (distance.argmin(axis=1) + 1) * known.any(axis=1)
    return clusters


def length_class(seconds: Floats) -> Ints:
    classes: Ints = np.sum([seconds > 0, seconds > SHORT_SECONDS, seconds > LONG_SECONDS], axis=0)
    return classes


def describe(facts: NDArray[Any]) -> Description:
    """Describes a cluster by the traits that more than half of its members are known to have."""

    def usual(codes: Ints) -> int:
        counts = np.bincount(codes, minlength=1)
        return int(counts.argmax()) if 2 * counts.max() > len(codes) else 0

    seconds, level = facts["seconds"], facts["level"]
    return Description(
        usual(length_class(seconds)),
        usual(np.sum([level > 0, level > 2, level > 3], axis=0)),
        Medium(usual(facts["medium"])),
    )
