"""Every write to the subject tree: importing a taxonomy, and an editor's changes."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from portal.catalogue.formats.fields import MAX_SUBJECT_DEPTH
from portal.catalogue.formats.skos import Concept, read_concepts
from portal.catalogue.models import LearningObject, Subject, SubjectAlias
from portal.catalogue.saving import next_revision
from portal.catalogue.subjects import SubjectTree, alias_key
from portal.core.errors import UserError
from portal.core.grouping import grouped
from portal.core.report import Report, quoted


def import_subjects(path: Path) -> Report:
    """Imports a SKOS taxonomy into the subject tree.

    A concept that is already here keeps its place and its names, and gains any that it lacks.
    """
    report = Report()
    concepts = {concept.uri: concept for concept in read_concepts(path, report)}
    with transaction.atomic():
        next_revision()
        tree = SubjectTree.load()
        aliases = dict(SubjectAlias.objects.filter(is_concept=True).values_list("key", "subject"))
        placed: dict[str, int] = {}
        for concept, parent_uri in _top_down(concepts, str(path), report):
            key = alias_key(concept.uri)
            if key not in aliases:
                parents = tree.path(placed.get(parent_uri))[: MAX_SUBJECT_DEPTH - 1]
                name = next(
                    filter(None, map(concept.labels.get, ("en", "", "es", *concept.labels)))
                )
                subject = tree.ensure_child(parents[-1].pk if parents else None, name)
                subject.aliases.create(key=key, is_concept=True)
            else:
                subject = tree.by_id[aliases[key]]
            has_grown = _add_names(subject, concept)
            report.note(
                "new" if key not in aliases else "changed" if has_grown else "unchanged",
                subject.name,
            )
            placed[concept.uri] = aliases[key] = subject.pk
        transaction.set_rollback(report.counts.keys() == {"unchanged"})
    return report


def _top_down(
    concepts: dict[str, Concept], place: str, report: Report
) -> Iterable[tuple[Concept, str]]:
    """Yields each concept with its parent's URI, parents first.

    The tree allows one parent, and no cycle.
    """
    children = grouped(
        (above, uri) for uri, c in concepts.items() for above in c.broader if above in concepts
    )
    below = {uri for uris in children.values() for uri in uris}
    waiting = deque((uri, "") for uri in concepts if uri not in below)
    left = dict(concepts)
    while left:
        if not waiting:
            waiting.append((next(iter(left)), ""))
            report.warn(
                f"{place}, concept {quoted(waiting[0][0])}", "it is in a cycle, and goes to the top"
            )
        uri, parent = waiting.popleft()
        if concept := left.pop(uri, None):
            if len(concept.broader) > 1:
                cause = "it has several broader concepts, and goes under the one nearest the top"
                report.warn(f"{place}, concept {quoted(uri)}", cause)
            yield concept, parent
            waiting.extend((child, uri) for child in children[uri])


def _add_names(subject: Subject, concept: Concept) -> bool:
    labels = {tag: label for tag, label in concept.labels.items() if tag} | subject.labels
    synonyms = list(dict.fromkeys((*subject.synonyms, *concept.synonyms)))
    if (labels, synonyms) == (subject.labels, subject.synonyms):
        return False
    subject.labels, subject.synonyms = labels, synonyms
    subject.save()
    return True


@transaction.atomic
def save_subject(subject: Subject) -> None:
    """Creates, renames or moves a subject. Raises UserError if the tree cannot take the change."""
    revision, tree = next_revision(), SubjectTree.load()
    family = tree.below([subject.pk]) if subject.pk else []
    if subject.parent_id in family:
        raise UserError(_("A subject cannot go under itself."))
    twin = tree.child_named(subject.parent_id, subject.name)
    if twin and twin.pk != subject.pk:
        raise UserError(_("“%(name)s” is already there. Merge the two instead.") % {"name": twin})
    height = max((len(tree.path(pk)) for pk in family), default=0) - len(tree.path(subject.pk))
    if len(tree.path(subject.parent_id)) + 1 + height > MAX_SUBJECT_DEPTH:
        raise UserError(
            _("The tree may be at most %(levels)d levels deep.") % {"levels": MAX_SUBJECT_DEPTH}
        )
    if subject.pk:
        _remember_place(tree.by_id[subject.pk], subject)
    subject.save()
    LearningObject.objects.filter(subjects__in=family).update(revision=revision)


@transaction.atomic
def merge_subjects(gone: Subject, kept: Subject) -> None:
    """Merges `gone` into `kept`, which takes its objects, children, interests and courses.

    Raises UserError if `kept` is `gone` or is under it.
    """
    revision, tree = next_revision(), SubjectTree.load()
    family = tree.below([gone.pk])
    if kept.pk in family:
        raise UserError(_("A subject cannot merge into itself, or into one under it."))
    LearningObject.objects.filter(subjects__in=family).update(revision=revision)
    _merge(tree, tree.by_id[gone.pk], tree.by_id[kept.pk])


def _merge(tree: SubjectTree, gone: Subject, kept: Subject) -> None:
    for child in tree.children(gone.pk):
        twin = tree.child_named(kept.pk, child.name)
        if twin and twin != gone:
            _merge(tree, child, twin)
    _remember_place(gone, kept)
    _merge_in_edits(gone, kept)
    # Through every foreign key, so that apps above this one need not be named here.
    for relation in Subject._meta.get_fields(include_hidden=True):
        if relation.one_to_many:
            _repoint(relation, gone, kept)
    kept.synonyms = [
        name for name in dict.fromkeys((*kept.synonyms, *gone.names)) if name != kept.name
    ]
    kept.save()
    Subject.objects.filter(pk=gone.pk).delete()


def _merge_in_edits(gone: Subject, kept: Subject) -> None:
    """Replaces the subject in what editors added and removed, and in what the sources said."""

    def merged(ids: list[int]) -> set[int]:
        return {kept.pk if pk == gone.pk else pk for pk in ids}

    columns = ("overridden", "added_subjects", "removed_subjects")
    for obj in LearningObject.objects.filter(overridden__has_key="subjects").only(*columns):
        source, added, removed = (
            obj.overridden["subjects"],
            obj.added_subjects,
            obj.removed_subjects,
        )
        if gone.pk in (*source, *added, *removed):
            held = merged([*(set(source) - set(removed)), *added])
            obj.overridden["subjects"] = sorted(merged(source))
            obj.added_subjects = sorted(merged(added))
            obj.removed_subjects = sorted(merged(removed) - held)
            obj.save(update_fields=columns)


def _repoint(relation: Any, gone: Subject, kept: Subject) -> None:
    """Points one relation's rows at `kept` in place of `gone`.

    A row that `kept` has already stays behind, and is deleted with `gone`.
    """
    rows, name = relation.related_model._base_manager, relation.field.name
    for pk in rows.filter(**{name: gone}).values_list("pk", flat=True):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{name: kept})


def _remember_place(old: Subject, subject: Subject) -> None:
    place = {"parent_id": old.parent_id, "key": alias_key(old.name)}
    SubjectAlias.objects.filter(**place).delete()
    subject.aliases.create(**place)
