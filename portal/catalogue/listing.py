"""The little of every object that searching needs, held by each process until the next revision."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from django.db.models import Count, ExpressionWrapper, IntegerField, Q
from django.db.models.functions import Cast, Coalesce, Length

from portal.catalogue.access import FOR_STUDENTS, LISTED, objects_for_teachers
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import Tag, current_revision
from portal.catalogue.subjects import SubjectTree
from portal.core.queries import as_array
from recommender.arrays import Bools, Ints


@dataclass(frozen=True)
class Listing:
    """The first four are by object id."""

    first: Ints
    """Itself, or the object that it is a copy of."""
    title_length: Ints
    for_teachers: Bools
    for_students: Bools
    tagged: Ints
    tags: Ints
    """The subject of each of `tagged`."""
    tree: SubjectTree
    """Shared, so only for reading."""

    @cached_property
    def languages(self) -> list[str]:
        """As they were written."""
        return list(objects_for_teachers().values_list("language", flat=True).distinct())

    def mask(self, ids: Ints | list[int]) -> Bools:
        ids, mask = np.asarray(ids, np.int64), np.zeros(len(self.first), bool)
        mask[ids[ids < len(mask)]] = True
        return mask


def current_listing() -> Listing:
    return listing_at(current_revision())


@lru_cache(maxsize=1)
def listing_at(revision: int) -> Listing:
    def flag(condition: Q) -> Cast:
        return Cast(ExpressionWrapper(condition, IntegerField()), IntegerField())

    # In this order, so that every tag's object and subject are there.
    tags = as_array(Tag.objects.values_list("learningobject", "subject"), 2)
    columns = (Coalesce("copy_of", "pk"), Length("title"), flag(LISTED), flag(FOR_STUDENTS))
    rows = as_array(LearningObject.objects.values_list("pk", *columns), 5)
    table = np.zeros((4, rows[:, 0].max(initial=0) + 1), np.int32)
    table[:, rows[:, 0]] = rows[:, 1:].T
    return Listing(
        table[0], table[1], table[2] > 0, table[3] > 0, tags[:, 0], tags[:, 1], SubjectTree.load()
    )


@lru_cache(maxsize=1)
def repository_sizes(revision: int) -> dict[int, int]:
    """Their objects that are not withdrawn."""
    live = LearningObject.objects.filter(is_withdrawn=False).values_list("repository")
    return dict(live.annotate(Count("pk")).order_by())
