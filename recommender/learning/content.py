"""The tables that need only the catalogue."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from recommender.arrays import Ints, Lists, rank_in_group
from recommender.catalogue import Catalogue
from recommender.learning.clustering import find_clusters
from recommender.learning.matrices import matrix_of, neighbours_of, top_products
from recommender.learning.similarity import similar_objects
from recommender.tables.content import MOST_CATEGORIES, Categories, Content
from recommender.tables.neighbours import Neighbours

FAN_OUT = 50
LINKED_OBJECTS = 12
SMALLEST_TO_SPLIT = 12


@dataclass(frozen=True)
class Descriptions:
    """What the catalogue holds beyond the facts that rules read."""

    texts: Mapping[int, str]
    by_author: Lists
    """Each author's objects."""
    by_course: Lists


def learn_content(catalogue: Catalogue, descriptions: Descriptions) -> Content:
    clusters = find_clusters(catalogue)
    return Content(
        clusters=clusters,
        categories=Categories.of(cut_through_subjects(catalogue), catalogue, clusters),
        similar=similar_objects(catalogue, descriptions.texts),
        same_author=_linked_through(descriptions.by_author, len(catalogue)),
        same_course=_linked_through(descriptions.by_course, len(catalogue)),
    )


def cut_through_subjects(catalogue: Catalogue) -> Ints:
    """Starts from the roots, and splits the widest subjects for as long as there is room."""
    taxonomy = catalogue.taxonomy
    size = np.bincount(catalogue.topics.items, minlength=len(taxonomy.paths))
    widest_first = np.lexsort((taxonomy.depth, -size))[: np.count_nonzero(size)]
    parents = taxonomy.parent(widest_first)
    cut = dict.fromkeys(widest_first[parents == 0][:MOST_CATEGORIES].tolist())
    for subject in widest_first[size[widest_first] >= SMALLEST_TO_SPLIT].tolist():
        if subject in cut:
            # A subject stays in the cut, for those of its objects that no child in it takes.
            children = widest_first[parents == subject]
            room = MOST_CATEGORIES - len(cut)
            cut |= dict.fromkeys(children[: room if len(children) <= room else room // 2].tolist())
    return np.concatenate(([0], widest_first[np.isin(widest_first, list(cut))]))


def _linked_through(nodes: Lists, objects: int) -> Neighbours:
    """Objects two hops apart. A node with many objects counts for less, and leads to few."""
    known = nodes.items < objects
    nodes = Lists.grouped(nodes.rows[known], nodes.items[known], len(nodes) + 1)
    shape = (len(nodes), objects)
    discount = np.maximum(nodes.lengths - 1, 1)[nodes.rows] ** -0.5
    onward = matrix_of(nodes, discount * (rank_in_group(nodes.rows) < FAN_OUT), shape)
    return neighbours_of(top_products(matrix_of(nodes, 1.0, shape).T, onward, LINKED_OBJECTS + 1))
