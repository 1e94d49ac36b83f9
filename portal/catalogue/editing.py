"""An editor's changes to objects. They outlast imports and harvests."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from portal.catalogue.copies import mark_copies
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import Change, Tag, as_json, next_revision, write_changes
from portal.core.grouping import chunks, grouped


def _change(obj: LearningObject, old: Mapping[str, Any], new: Mapping[str, Any]) -> Change:
    edits = {name: value for name, value in new.items() if value != old[name]}
    if edits:
        sources = {name: as_json(old[name]) for name in edits} | obj.overridden
        # A field that agrees with its source again goes back to following it.
        edits["overridden"] = {
            name: value
            for name, value in sources.items()
            if name not in new or as_json(new[name]) != value
        }
    return Change(obj, edits)


@transaction.atomic
def edit_object(obj: LearningObject, values: Mapping[str, Any]) -> None:
    """`subjects` holds ascending ids."""
    revision = next_revision()
    obj.refresh_from_db()  # A harvest may have written since the object was loaded.
    subjects = sorted(obj.subjects.values_list("pk", flat=True))
    old = {name: subjects if name == "subjects" else getattr(obj, name) for name in values}
    write_changes([_change(obj, old, values)], revision)
    mark_copies(next_revision)


@transaction.atomic
def set_tag(object_ids: Iterable[int], subject_id: int, *, present: bool) -> list[int]:
    """Returns the objects that this changed."""
    revision, changed = next_revision(), []
    for ids in chunks(object_ids, 500):
        tags = grouped(
            Tag.objects.filter(learningobject__in=ids).values_list("learningobject", "subject")
        )
        changes = []
        for obj in LearningObject.objects.filter(pk__in=ids).only("overridden"):
            old = set(tags[obj.pk])
            new = old | {subject_id} if present else old - {subject_id}
            if new != old:
                changes.append(_change(obj, {"subjects": sorted(old)}, {"subjects": sorted(new)}))
        write_changes(changes, revision)
        changed += [change.object.pk for change in changes]
    return changed
