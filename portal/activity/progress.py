"""Where a student stands with particular objects."""

from collections.abc import Iterable
from dataclasses import dataclass

from portal.accounts.models import User
from recommender.history import FULL_PROGRESS


@dataclass
class Standing:
    progress: float = 0
    rating: float | None = None

    @property
    def finished(self) -> bool:
        return self.progress >= FULL_PROGRESS


def standings(student: User, object_ids: Iterable[int]) -> dict[int, Standing]:
    """The furthest progress and the latest rating, for those objects that the student opened."""
    found: dict[int, Standing] = {}
    events = student.events.filter(object__in=object_ids).order_by("time")
    for object_id, progress, rating in events.values_list("object", "progress", "rating"):
        standing = found.setdefault(object_id, Standing())
        standing.progress = max(standing.progress, progress or 0)
        standing.rating = rating or standing.rating
    return found
