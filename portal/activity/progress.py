"""Reads and records a student's progress and rating for particular objects."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.activity.clock import milliseconds, moment_of
from portal.activity.events import record_now
from portal.activity.models import Position
from portal.catalogue.models import LearningObject
from portal.core.errors import UserError
from recommender.history import FULL_PROGRESS

STEPS = 10
"""Progress enters the log in tenths, so a long video is ten events and not hundreds."""
UNFINISHED_FOR = timedelta(days=30)
MOST_UNFINISHED = 30


@dataclass
class ObjectProgress:
    progress: float = 0
    rating: float | None = None
    time: int = 0
    was_opened: bool = False
    """True if the student opened the object, and did not only rate it."""

    @property
    def last_opened(self) -> datetime:
        return moment_of(self.time)

    @property
    def percent(self) -> int:
        return round(100 * self.progress)

    @property
    def finished(self) -> bool:
        return self.progress >= FULL_PROGRESS


def with_duplicates(object_ids: Iterable[int]) -> dict[int, int]:
    """Maps the ids of these objects, and of their duplicates, to their canonical ids."""
    ids = list(object_ids)
    canonical_ids = LearningObject.objects.filter(pk__in=ids).values(
        canonical=Coalesce("copy_of", "pk")
    )
    alike = LearningObject.objects.filter(Q(pk__in=canonical_ids) | Q(copy_of__in=canonical_ids))
    return {pk: canonical or pk for pk, canonical in alike.values_list("pk", "copy_of")}


def progress_by_object(student: User, object_ids: Iterable[int]) -> dict[int, ObjectProgress]:
    """Returns the furthest progress and the latest rating, for each object that the student opened.

    Work on a duplicate counts, since it is the same resource.
    """
    ids = list(object_ids)
    canonical_ids = with_duplicates(ids)
    found: dict[int, ObjectProgress] = {}
    events = student.events.filter(object__in=canonical_ids).order_by("time")
    for object_id, progress, rating, time in events.values_list(
        "object", "progress", "rating", "time"
    ):
        object_progress = found.setdefault(canonical_ids[object_id], ObjectProgress())
        object_progress.was_opened |= rating is None or progress is not None
        object_progress.progress = max(object_progress.progress, progress or 0)
        object_progress.rating = rating or object_progress.rating
        object_progress.time = time
    return {pk: found[canonical_ids[pk]] for pk in ids if canonical_ids.get(pk) in found}


@transaction.atomic
def record_progress(
    student: User, obj: LearningObject, position: float, covered: str, device: int | None
) -> None:
    """Saves where to resume, and adds an event if the student has got further.

    `covered` has a 1 for each hundredth that this sitting has played or read.
    """
    place, _is_new = Position.objects.select_for_update().get_or_create(
        student=student, object=obj, defaults={"share": 0}
    )
    place.share, place.at = position, timezone.now()
    place.covered = "".join(map(max, place.covered, covered))
    place.save()
    before = progress_by_object(student, [obj.pk]).get(obj.pk)
    progress = 1.0 if place.progress >= FULL_PROGRESS else place.progress
    if int(progress * STEPS) > int(before.progress * STEPS if before else 0):
        record_now(student, obj, progress, device=device)
    elif before is None or before.last_opened < timezone.now() - timedelta(hours=1):
        record_now(student, obj, device=device)


def mark_finished(student: User, obj: LearningObject, device: int | None) -> None:
    """Records that the student finished the object.

    Raises UserError if there is something to open, and the student has not opened it.
    """
    object_progress = progress_by_object(student, [obj.pk]).get(obj.pk, ObjectProgress())
    if (obj.url or obj.file or obj.text) and not object_progress.was_opened:
        raise UserError(_("Open it first, and then mark it as finished."))
    record_now(student, obj, 1.0, device=device)


def unfinished(student: User) -> dict[int, ObjectProgress]:
    """Returns the objects lately opened and not finished, rated or dismissed, latest first."""
    lately = student.events.filter(time__gt=milliseconds(timezone.now() - UNFINISHED_FOR))
    opened = (
        student.events.filter(object__in=lately.values("object"))
        .exclude(object__in=student.dismissals.values("object"))
        .values("object")
        .annotate(furthest=Max("progress"), rated=Max("rating"), last=Max("time"))
        .filter(Q(furthest__lt=FULL_PROGRESS) | Q(furthest=None), rated=None)
        .order_by("-last")
    )
    return {
        row["object"]: ObjectProgress(row["furthest"] or 0, time=row["last"])
        for row in opened[:MOST_UNFINISHED]
    }
