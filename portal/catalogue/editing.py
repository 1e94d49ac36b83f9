"""Saves an editor's changes to objects, so that they outlast imports and harvests."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from portal.catalogue.duplicates import mark_copies
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import Change, Tag, as_json, next_revision, write_changes
from portal.core.grouping import chunks, grouped

CONTENT_FIELDS = ("title", "description", "url", "text")


def _field_edits(obj: LearningObject, values: Mapping[str, Any]) -> dict[str, Any]:
    edits = {name: value for name, value in values.items() if value != getattr(obj, name)}
    if edits:
        sources = {name: as_json(getattr(obj, name)) for name in edits} | obj.overridden
        # A field that agrees with its source again goes back to following it.
        edits["overridden"] = {
            name: value
            for name, value in sources.items()
            if name not in values or as_json(values[name]) != value
        }
    if not edits.keys().isdisjoint(CONTENT_FIELDS):
        edits["duplicate_group"] = None
    return edits


def _subject_edits(
    obj: LearningObject, new: set[int], old: set[int], touched: set[int]
) -> dict[str, Any]:
    """Gives the object the `new` subjects, and notes the `touched` that differ from its source."""
    overridden = dict(obj.overridden)
    source = set(overridden.pop("subjects", old))
    added = (set(obj.added_subjects) - touched) | (touched & (new - source))
    removed = (set(obj.removed_subjects) - touched) | (touched & (source - new))
    return {
        "subjects": sorted(new),
        "added_subjects": sorted(added),
        "removed_subjects": sorted(removed),
        "overridden": overridden | ({"subjects": sorted(source)} if added or removed else {}),
    }


@transaction.atomic
def edit_object(obj: LearningObject, values: Mapping[str, Any]) -> None:
    """Saves an editor's values for an object's fields. `subjects` holds ascending ids."""
    revision = next_revision()
    obj.refresh_from_db()  # A harvest may have written since the object was loaded.
    edits = _field_edits(obj, {name: values[name] for name in values.keys() - {"subjects"}})
    obj.overridden = edits.get("overridden", obj.overridden)
    old = set(obj.subjects.values_list("pk", flat=True))
    if (new := set(values.get("subjects", old))) != old:
        edits |= _subject_edits(obj, new, old, new ^ old)
    write_changes([Change(obj, edits)], revision)
    mark_copies(next_revision)


@transaction.atomic
def set_tag(
    object_ids: Iterable[int], subject_id: int, *, present: bool, is_undo: bool = False
) -> list[int]:
    """Adds or removes a subject, and returns the objects that this changed.

    An undo gives the subject back to the source, which may since have agreed with the editor.
    """
    revision, changed = next_revision(), []
    for ids in chunks(object_ids, 500):
        tags = grouped(
            Tag.objects.filter(learningobject__in=ids).values_list("learningobject", "subject")
        )
        changes = []
        objects = LearningObject.objects.filter(pk__in=ids)
        for obj in objects.only("overridden", "added_subjects", "removed_subjects"):
            old = set(tags[obj.pk])
            undone = obj.removed_subjects if present else obj.added_subjects
            is_returned = is_undo and subject_id in undone
            is_wanted = subject_id in obj.overridden["subjects"] if is_returned else present
            new = old | {subject_id} if is_wanted else old - {subject_id}
            if new != old or is_returned:
                changes.append(Change(obj, _subject_edits(obj, new, old, {subject_id})))
        write_changes(changes, revision)
        changed += [change.object.pk for change in changes]
    return changed
