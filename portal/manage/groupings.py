"""The snapshot's clusters of objects and partitions of students. No student is named."""

from typing import NamedTuple

import numpy as np

from portal.catalogue.models import LearningObject, Subject
from portal.recommendations.id_mapping import category_subject_ids
from portal.recommendations.wording.clusters import cluster_name
from recommender.arrays import Ints, lookup, sum_by, top_in_group
from recommender.snapshot import Snapshot

EXAMPLES = 3


class Grouping(NamedTuple):
    name: str
    size: int
    examples: list[LearningObject]


def _titles(snapshot: Snapshot, rows: Ints) -> dict[int, LearningObject]:
    """Returns the objects in these rows, by row, with only their titles loaded."""
    ids = snapshot.catalogue.object_ids
    found = LearningObject.objects.only("title").in_bulk(ids.ids(rows).tolist())
    return {ids.row(pk): obj for pk, obj in found.items()}


def clusters(snapshot: Snapshot) -> list[Grouping]:
    """Returns the clusters of objects, largest first, each with its most used objects."""
    table = snapshot.content.clusters
    members = np.flatnonzero(table.of_object)
    cluster = table.of_object[members]
    learners = lookup(snapshot.usage.tally.learners, members).astype(float)
    best = top_in_group(cluster, learners, EXAMPLES)
    objects, sizes = _titles(snapshot, members[best]), np.bincount(cluster)
    return [
        Grouping(
            cluster_name(table.description(number)),
            int(sizes[number]),
            [
                objects[obj]
                for obj in members[best[cluster[best] == number]].tolist()
                if obj in objects
            ],
        )
        for number in (-sizes).argsort(kind="stable").tolist()
        if sizes[number]
    ]


def partition_sizes(snapshot: Snapshot) -> list[tuple[int, int]]:
    """Returns (partition, number of students), largest first."""
    sizes = np.bincount(snapshot.community.partitions.items)
    return [(at, int(sizes[at])) for at in (-sizes).argsort(kind="stable").tolist() if sizes[at]]


def partitions(snapshot: Snapshot, sizes: list[tuple[int, int]]) -> list[Grouping]:
    """Describes the partitions of students. Each is named for the categories of its favourites."""
    favourites, content = snapshot.community.favourites, snapshot.content
    owner, at = favourites.lists.expand(np.array([number for number, _size in sizes], np.int64))
    items, share = favourites.lists.items[at], favourites.value[at]
    best = top_in_group(owner, share, EXAMPLES)
    objects = _titles(snapshot, items[best])
    subject_ids = category_subject_ids(snapshot)
    subjects = Subject.objects.in_bulk(subject_ids)

    def name(row: int) -> str:
        categories = lookup(content.categories.of_object, items[owner == row])
        weight = sum_by(categories, share[owner == row])
        top = [one for one in (-weight).argsort()[:EXAMPLES].tolist() if one and weight[one]]
        return ", ".join(map(category_name, top))

    def category_name(category: int) -> str:
        if subject := subject_ids[category]:
            return str(subjects.get(subject, ""))
        return cluster_name(content.clusters.description(category))

    return [
        Grouping(
            name(row),
            size,
            [objects[obj] for obj in items[best[owner[best] == row]].tolist() if obj in objects],
        )
        for row, (_number, size) in enumerate(sizes)
    ]
