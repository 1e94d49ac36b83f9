"""Takes back a student's history, a rating, or a claim to have finished."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from portal.accounts.models import User
from portal.activity.events import NewEvent, save_events
from portal.activity.forgotten import EVERYTHING, note_erased, note_forgotten
from portal.activity.models import Event
from portal.activity.progress import with_duplicates
from portal.catalogue.models import LearningObject
from portal.core.jobs import REBUILD, enqueue, request_rebuild
from recommender.history import FULL_PROGRESS


@transaction.atomic
def forget_history(student: User, obj: LearningObject | None = None) -> None:
    """Erases a student's history of one object and its duplicates, or else all of it.

    The snapshot forgets at the next rebuild.
    """
    objects = list(with_duplicates([obj.pk])) if obj else []
    only = {"object__in": objects} if obj else {}
    _delete(student, student.events.filter(**only), objects if obj else [EVERYTHING])
    for rows in (student.positions, student.liked_objects, student.refreshers):
        rows.filter(**only).delete()
    if obj is None:
        student.explorations.all().delete()
        student.interests.filter(is_inferred=True).delete()
    _blank(student.statements.filter(**only))
    request_rebuild()


def forget_person(person: User) -> None:
    """Records that an account is about to be erased, so that no import remakes it."""
    note_erased(person)
    _blank(person.statements.all())


@transaction.atomic
def remove_rating(student: User, obj: LearningObject) -> None:
    objects = list(with_duplicates([obj.pk]))
    rated = student.events.filter(object__in=objects, rating__isnull=False)
    # An event that was only the rating must not stay behind as an opening.
    kept = [one._replace(rating=None) for one in _as_new(rated) if one.progress is not None]
    _replace(student, rated, kept, objects)
    student.statements.filter(object__in=objects).update(rating=None)


@transaction.atomic
def mark_unfinished(student: User, obj: LearningObject) -> None:
    """Takes back that the student finished the object.

    It stays opened, with any progress short of finishing.
    """
    objects = list(with_duplicates([obj.pk]))
    finished = {"object__in": objects, "progress__gte": FULL_PROGRESS}
    events = student.events.filter(**finished)
    _replace(student, events, [one._replace(progress=None) for one in _as_new(events)], objects)
    student.statements.filter(**finished).update(progress=None)
    # Or the player's next report would finish it again.
    for place in student.positions.filter(object__in=objects):
        if place.progress >= FULL_PROGRESS:
            place.delete()


def _as_new(events: QuerySet[Event]) -> list[NewEvent]:
    columns = ("student", "object", "time", "progress", "rating", "device")
    return [NewEvent(*row) for row in events.values_list(*columns)]


def _replace(
    student: User, old: QuerySet[Event], new: list[NewEvent], objects: Collection[int]
) -> None:
    """Deletes the old events and saves the new ones in their place.

    A rebuild notices rows that are deleted or added, and not rows that are updated.
    """
    if old.exists():
        _delete(student, old, objects)
        save_events(new)
        enqueue(REBUILD, settings.ERGO_REFRESH_INTERVAL)


def _delete(student: User, events: QuerySet[Event], things: Collection[int | str]) -> None:
    uuids = [uuid.hex for uuid in events.values_list("uuid", flat=True) if uuid]
    note_forgotten(student, [*things, *uuids])
    events.delete()


def _blank(statements: QuerySet[Any]) -> None:
    """Clears all but the ids of the statements, as if they were voided."""
    statements.update(student=None, object=None, time=None, progress=None, rating=None)
