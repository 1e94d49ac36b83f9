"""What the catalogue says about objects, whatever anyone has done with them."""

from dataclasses import dataclass, field, replace

import numpy as np

from recommender.arrays import Ints, lookup, max_by, zeros
from recommender.catalogue import Catalogue
from recommender.tables.clusters import Clusters
from recommender.tables.neighbours import Neighbours

MOST_CATEGORIES = 63
"""With 0 for none, a student's categories fit the bits of one word."""


@dataclass(frozen=True)
class Categories:
    """A cut through the subject tree, widest first, or else the clusters. Numbered from 1."""

    subjects: Ints = zeros(1)
    """Each category's subject. All are 0 where the categories are clusters."""
    of_object: Ints = zeros(1)

    def __len__(self) -> int:
        return len(self.subjects)

    @classmethod
    def of(cls, subjects: Ints, catalogue: Catalogue, clusters: Clusters) -> "Categories":
        """Puts each object in the narrowest category that it is on."""
        if not subjects.any():
            # A cluster with nothing to be said of it could head no shelf.
            is_named = clusters.descriptions[clusters.of_object].any(axis=1)
            return cls(
                np.zeros(len(clusters.descriptions), np.int32), clusters.of_object * is_named
            )
        of_subject = np.zeros(subjects.max() + 1, np.int32)
        of_subject[subjects] = np.arange(len(subjects))
        topics = catalogue.topics
        of_object = max_by(topics.rows, lookup(of_subject, topics.items), len(catalogue))
        return cls(subjects, of_object.astype(np.int32))


@dataclass(frozen=True)
class Content:
    clusters: Clusters = field(default_factory=Clusters)
    categories: Categories = field(default_factory=Categories)
    similar: Neighbours = field(default_factory=Neighbours)
    same_author: Neighbours = field(default_factory=Neighbours)
    same_course: Neighbours = field(default_factory=Neighbours)

    def placing(self, catalogue: Catalogue, objects: Ints) -> "Content":
        clusters = self.clusters.placing(catalogue, objects)
        categories = Categories.of(self.categories.subjects, catalogue, clusters)
        return replace(self, clusters=clusters, categories=categories)
