"""The catalogue as arrays for searching, which each process holds until the next revision."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from django.db.models import Case, Count, IntegerField, When
from django.db.models.functions import Coalesce, Length

from portal.catalogue.access import LISTED, objects_for_teachers
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import Tag, current_revision
from portal.catalogue.subjects import SubjectTree
from portal.catalogue.visibility import Visibility
from portal.core.queries import as_array
from recommender.arrays import Bools, Ints
from recommender.id_map import IdMap


@dataclass(frozen=True)
class Listing:
    """What searching needs to know of every object.

    Masks, and the six columns after `object_ids`, have one row for each object.
    """

    object_ids: IdMap
    canonical: Ints
    """The object's own id, or that of the object that it is a copy of."""
    title_length: Ints
    is_listed: Bools
    visibility: Ints
    """The place of the object's visibility in `Visibility`."""
    repository: Ints
    duplicate_group: Ints
    """The group of duplicates that the object is in, or 0."""
    tagged: Ints
    """The row of each tag's object."""
    tags: Ints
    """The id of each tag's subject."""
    tree: SubjectTree
    """The subject tree. Requests share it, so it must not be changed."""

    @cached_property
    def languages(self) -> list[str]:
        """The languages of the listed objects, as they were written."""
        return list(objects_for_teachers().values_list("language", flat=True).distinct())

    def mask(self, ids: Ints | list[int]) -> Bools:
        """Tells, for each object, whether it has one of these ids."""
        mask = np.zeros(len(self.object_ids) + 1, bool)
        mask[self.object_ids.rows(ids)] = True
        return mask[:-1]

    def ids_in(self, mask: Bools) -> Ints:
        """Returns the ids of the objects that a mask picks, ascending."""
        return self.object_ids.by_row[mask]

    def is_among(self, column: str, values: Collection[Any]) -> Bools:
        """Tells, for each object, whether one of its columns has one of the values."""
        if column == "visibility":
            values = list(map(Visibility.values.index, values))
        if column == "pk" or not values:
            return self.mask(list(values))
        columns = {
            "canonical_id": self.canonical,
            "repository_id": self.repository,
            "visibility": self.visibility,
        }
        return np.isin(columns[column], list(values))

    def without_duplicates(self, ids: Ints, *, for_teacher: bool) -> Ints:
        """Keeps one of each file that copied courses hold unchanged. `ids` are ascending.

        A student gets that of their latest course, and a teacher the shared one or the first.
        """
        rows = self.object_ids.rows(ids)
        alike = rows[self.duplicate_group[rows] > 0]
        preferred = alike[::-1]
        if for_teacher:
            is_shared = self.is_among("visibility", [Visibility.EVERYONE])
            preferred = alike[np.argsort(~is_shared[alike], kind="stable")]
        _groups, first_places = np.unique(self.duplicate_group[preferred], return_index=True)
        kept: Ints = ids[~np.isin(rows, np.delete(preferred, first_places))]
        return kept


def current_listing() -> Listing:
    return listing_at(current_revision())


@lru_cache(maxsize=1)
def listing_at(revision: int) -> Listing:
    # In this order, so that every tag's object and subject are there.
    tags = as_array(Tag.objects.values_list("learningobject", "subject"), 2)
    places = (When(visibility=value, then=at) for at, value in enumerate(Visibility.values))
    columns = (
        Coalesce("copy_of", "pk"),
        Length("title"),
        Case(When(LISTED, then=1), default=0),
        Case(*places, default=-1),
        "repository",
        Coalesce("duplicate_group", 0, output_field=IntegerField()),
    )
    rows = as_array(LearningObject.objects.values_list("pk", *columns), 1 + len(columns))
    object_ids = IdMap().extended(rows[:, 0])
    table = np.zeros((len(columns), len(object_ids)), np.int32)
    table[:, object_ids.rows(rows[:, 0])] = rows[:, 1:].T
    canonical, length, listed, visibility, repository, groups = table
    return Listing(
        *(object_ids, canonical, length, listed > 0, visibility, repository, groups),
        *(object_ids.rows(tags[:, 0]), tags[:, 1], SubjectTree.load()),
    )


@lru_cache(maxsize=1)
def repository_sizes(revision: int) -> dict[int, int]:
    """Counts each repository's objects that are not withdrawn."""
    live = LearningObject.objects.filter(is_withdrawn=False).values_list("repository")
    return dict(live.annotate(Count("pk")).order_by())
