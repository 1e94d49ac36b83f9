"""Tagging many objects at once, and answering suggested subjects."""

from collections.abc import Iterable, Mapping, Sequence

from django.db import transaction

from portal.accounts.models import User
from portal.catalogue.access import editable_objects
from portal.catalogue.editing import set_tag
from portal.catalogue.models import Subject
from portal.catalogue.subjects import SubjectTree
from portal.catalogue.taxonomy import merge_subjects
from portal.core.grouping import chunks
from portal.curation.models import SubjectSuggestion, TagChange

SUGGEST = "suggest subjects"
CHANGES_KEPT = 20


@transaction.atomic
def tag_objects(editor: User, object_ids: Iterable[int], subject_id: int, *, add: bool) -> int:
    """Adds a subject to the objects, or removes it. Returns how many objects it changed."""
    changed = set_tag(object_ids, subject_id, present=add)
    if changed:
        editor.tag_changes.create(subject_id=subject_id, was_added=add, object_ids=changed)
        editor.tag_changes.filter(
            pk__in=[old.pk for old in editor.tag_changes.all()[CHANGES_KEPT:]]
        ).delete()
    return len(changed)


@transaction.atomic
def undo_tagging(change: TagChange) -> None:
    for ids in chunks(change.object_ids, 5000):
        own = editable_objects(change.editor).filter(pk__in=ids).values_list("pk", flat=True)
        set_tag(own, change.subject_id, present=not change.was_added, is_undo=True)
    change.delete()


@transaction.atomic
def merge_tags(gone: Subject, kept: Subject) -> None:
    """Merges two subjects, and deletes the records of adding them in bulk.

    Undoing such an addition would also take the merged subject away.
    """
    both = SubjectTree.load().below([gone.pk, kept.pk])
    TagChange.objects.filter(subject__in=both, was_added=True).delete()
    merge_subjects(gone, kept)


@transaction.atomic
def accept_suggestion(editor: User, suggestion: SubjectSuggestion) -> None:
    tag_objects(editor, [suggestion.object_id], suggestion.subject_id, add=True)


def reject_suggestion(editor: User, suggestion: SubjectSuggestion) -> None:
    """Rejects a suggested subject, so that it is never suggested again."""
    suggestion.is_rejected = True
    suggestion.save()


def replace_suggestions(guesses: Mapping[int, Sequence[int]]) -> None:
    """Replaces the suggested subjects. `guesses` has each object's likeliest ones, best first."""
    for ids in chunks(guesses, 500):
        with transaction.atomic():
            SubjectSuggestion.objects.filter(object__in=ids, is_rejected=False).delete()
            rows = (
                SubjectSuggestion(object_id=pk, subject_id=subject, rank=rank)
                for pk in ids
                for rank, subject in enumerate(guesses[pk])
            )
            SubjectSuggestion.objects.bulk_create(rows, ignore_conflicts=True)
