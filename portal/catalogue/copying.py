"""Duplicates teachers' own objects, so that a copied course can change them alone."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from portal.catalogue.models import Caption, LearningObject, Prerequisite
from portal.catalogue.saving import Change, new_identifier, next_revision, write_changes
from portal.catalogue.visibility import Visibility


@transaction.atomic
def duplicate_objects(
    objects: QuerySet[LearningObject], **changes: Any
) -> dict[int, LearningObject]:
    """Duplicates the objects, and returns the duplicates by their originals' ids.

    Each uses its original's file on the disk, and is for lessons even if the original is shared.
    """
    originals = list(objects.order_by("pk").prefetch_related("subjects"))
    if not originals:
        return {}
    revision = next_revision()
    written = {original.pk: _duplicate(original, changes) for original in originals}
    write_changes(list(written.values()), revision)
    duplicates = {pk: change.object for pk, change in written.items()}
    for original in originals:
        if original.duplicate_group is None:
            # The new id has named no group, whereas the original's may have before an edit.
            pair = original.pk, duplicates[original.pk].pk
            LearningObject.objects.filter(pk__in=pair).update(duplicate_group=pair[1])
    Caption.objects.bulk_create(
        Caption(object=duplicates[one.object_id], language=one.language, text=one.text)
        for one in Caption.objects.filter(object__in=objects)
    )
    links = Prerequisite.objects.filter(object__in=objects).exclude(required=None)
    ids = {pk: duplicate.pk for pk, duplicate in duplicates.items()}
    _link({(ids[pk], ids.get(need, need)) for pk, need in links.values_list("object", "required")})
    return duplicates


def _duplicate(original: LearningObject, changes: dict[str, Any]) -> Change:
    values = {
        field.attname: getattr(original, field.attname)
        for field in LearningObject._meta.concrete_fields
        if field.name not in ("id", "copy_of")
    }
    values |= {
        "identifier": new_identifier(),
        "file": original.file.name,
        "visibility": Visibility.TEACHERS
        if original.visibility == Visibility.TEACHERS
        else Visibility.LESSONS,
        "subjects": [subject.pk for subject in original.subjects.all()],
    }
    return Change(LearningObject(), values | changes)


def _link(pairs: Collection[tuple[int, int]]) -> None:
    Prerequisite.objects.bulk_create(
        Prerequisite(object_id=pk, required_id=required, identifier=str(required), by_teacher=True)
        for pk, required in sorted(pairs)
    )
