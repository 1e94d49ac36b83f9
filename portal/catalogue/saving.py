"""Saving records and repositories. Every write to the catalogue takes a revision from here."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, cast
from uuid import uuid4

from django.db import transaction
from django.db.models import F

from portal.catalogue.cycles import cycles, written_cycle
from portal.catalogue.duplicates import mark_copies, url_key
from portal.catalogue.models import LearningObject, Prerequisite, Repository, Revision
from portal.catalogue.record import Record
from portal.catalogue.search_index import INDEXED_FIELDS, index_objects
from portal.catalogue.subjects import SubjectTree
from portal.core.grouping import chunks, grouped
from portal.core.jobs import request_rebuild
from portal.core.queries import insert_all, insert_rows
from portal.core.report import Report, quoted

DEFAULT_REPOSITORY = "Local"
RECORDS_PER_TRANSACTION = 2000

Tag = LearningObject.subjects.through


def current_revision() -> int:
    return max(Revision.objects.values_list("number", flat=True), default=0)


def next_revision() -> int:
    """Takes the next revision number, and queues a rebuild.

    That makes the catalogue's writers take turns until the commit.
    """
    Revision.objects.get_or_create(pk=1)
    Revision.objects.update(number=F("number") + 1)
    request_rebuild()
    return current_revision()


@transaction.atomic
def save_repository(repository: Repository) -> None:
    revision = next_revision()
    repository.save()
    repository.learning_objects.update(revision=revision)
    mark_copies(next_revision)


def new_identifier() -> str:
    """Returns a unique identifier for an object that no source has named."""
    return f"urn:uuid:{uuid4()}"


def destination(repository: Repository | str | None, record: Record) -> Repository | str:
    """Returns the given repository, or else the one that the record names, or else the default."""
    return repository or record.get("repository") or DEFAULT_REPOSITORY


def save_records(
    repository: Repository | str | None,
    records: Iterable[Record],
    report: Report,
    *,
    dry_run: bool = False,
) -> None:
    """Saves each record to its `destination`, which may be renamed meanwhile."""
    found: dict[Repository | str, Repository | str] = {}
    for target, own in groupby(records, lambda record: destination(repository, record)):
        for chunk in chunks(own, RECORDS_PER_TRANSACTION):
            found[target] = save_chunk(found.get(target, target), chunk, report, dry_run=dry_run)
    if not dry_run:
        connect_objects(report)


@transaction.atomic
def save_chunk(
    target: Repository | str, records: Sequence[Record], report: Report, *, dry_run: bool = False
) -> Repository | str:
    """Saves whole records in one short transaction, so that requests keep writing.

    Returns the repository, or only its name if it still does not exist.
    """
    revision = next_revision()
    if isinstance(target, str):
        repository, is_new = Repository.objects.get_or_create(name=target)
    else:
        repository, is_new = target, False
    latest = {record["identifier"]: record for record in records}
    found = repository.learning_objects.filter(identifier__in=latest).defer("original")
    stored = {obj.identifier: obj for obj in found}
    tags = Tag.objects.filter(learningobject__in=stored.values())
    subjects = grouped(tags.values_list("learningobject", "subject"))
    needs = Prerequisite.objects.filter(object__in=stored.values(), by_teacher=False)
    requires = grouped(needs.values_list("object", "identifier"))
    tree = SubjectTree.load()

    changes = []
    for identifier, record in latest.items():
        obj = stored.get(identifier) or LearningObject(repository=repository)
        if record.get("is_withdrawn") and not obj.pk:
            report.counts["unknown deletions"] += 1
            continue
        held = {"subjects": sorted(subjects[obj.pk]), "requires": sorted(requires[obj.pk])}
        edits = _edits(obj, record, held, tree)
        outcome = "withdrawn" if edits.get("is_withdrawn") else "changed" if obj.pk else "new"
        # Noting the source's value beside an editor's changes nothing that anyone is shown.
        is_changed = bool(edits.keys() - {"overridden"})
        report.note(outcome if is_changed else "unchanged", record.get("title") or obj.title)
        if is_changed:
            report.overwritten_revision = max(report.overwritten_revision, obj.revision)
        if edits:
            kept = {"original": record["original"]} if "original" in record else {}
            changes.append(Change(obj, edits | kept))
    write_changes(changes, revision)
    is_undone = dry_run or not changes
    transaction.set_rollback(is_undone)
    return target if is_new and is_undone else repository


def as_json(value: object) -> object:
    return json.loads(json.dumps(value, default=str))


def _edits(
    obj: LearningObject, record: Record, relations: Mapping[str, object], tree: SubjectTree
) -> dict[str, object]:
    """Returns the fields that the record would change.

    An editor's value stays, and the source's is noted.
    """
    given: dict[str, object] = {"is_withdrawn": False, **record}
    for name in ("repository", "original"):
        given.pop(name, None)
    if "subjects" in record:
        given["subjects"] = sorted(set(map(tree.ensure, record["subjects"])))
    if "requires" in record:
        given["requires"] = sorted(record["requires"])
    noted = {name: as_json(given.pop(name, value)) for name, value in obj.overridden.items()}
    if "subjects" in noted and "subjects" in record:
        followed = set(cast("list[int]", noted["subjects"])) - set(obj.removed_subjects)
        given["subjects"] = sorted(followed | set(obj.added_subjects))
    return {
        name: value
        for name, value in (*given.items(), ("overridden", noted))
        if value != (relations[name] if name in relations else getattr(obj, name))
    }


class Change(NamedTuple):
    object: LearningObject
    edits: dict[str, Any]
    """The new values by field. `subjects` holds ids, and `requires` identifiers."""


def write_changes(changes: Sequence[Change], revision: int) -> None:
    for obj, edits in changes:
        fields = {
            name: value for name, value in edits.items() if name not in ("subjects", "requires")
        }
        fields["revision"] = revision
        if "url" in edits:
            fields |= {
                "url_key": url_key(edits["url"]),
                "link_failures": 0,
                "link_problem": "",
                "link_checked_at": None,
            }
        for name, value in fields.items():
            setattr(obj, name, value)
        if obj.pk:
            obj.save(update_fields=fields)

    def having(name: str) -> list[Change]:
        return [change for change in changes if name in change.edits]

    Tag.objects.filter(
        learningobject__in=[c.object.pk for c in having("subjects") if c.object.pk]
    ).delete()
    for obj, edits in having("requires"):
        if obj.pk:
            from_source = obj.prerequisites.filter(by_teacher=False)
            from_source.exclude(identifier__in=edits["requires"]).delete()
    _insert([obj for obj, _ in changes if not obj.pk], revision)
    tags = [(obj.pk, subject) for obj, edits in having("subjects") for subject in edits["subjects"]]
    insert_rows([Tag._meta.get_field(name) for name in ("learningobject", "subject")], tags)
    Prerequisite.objects.bulk_create(
        (
            Prerequisite(object=obj, identifier=identifier)
            for obj, edits in having("requires")
            for identifier in edits["requires"]
        ),
        ignore_conflicts=True,
    )
    index_objects([obj for obj, edits in changes if not edits.keys().isdisjoint(INDEXED_FIELDS)])


def _insert(objects: Sequence[LearningObject], revision: int) -> None:
    if objects:
        insert_all(objects)
        rows = LearningObject.objects.filter(revision=revision)
        ids = {row[1:]: row[0] for row in rows.values_list("pk", "repository", "identifier")}
        for obj in objects:
            obj.pk = ids[obj.repository_id, obj.identifier]


@transaction.atomic
def connect_objects(report: Report) -> None:
    """Links prerequisites, and finds the copies among repositories.

    Call it once a source is saved.
    """
    loose = Prerequisite.objects.filter(required=None, is_removed=False).order_by("pk")
    if sum(_link(needs, report) for needs in chunks(loose, RECORDS_PER_TRANSACTION)):
        for cycle in cycles():
            cause = f"each of these requires the next, so paths skip a link: {written_cycle(cycle)}"
            report.warn("a cycle", cause)
    mark_copies(next_revision)


def _link(needs: Sequence[Prerequisite], report: Report) -> int:
    """Links prerequisites to the objects that they name, and returns how many it linked.

    It uses no join, which PostgreSQL plans very badly for rows that it has not yet analysed.
    """
    objects = LearningObject.objects.only("repository", "identifier")
    owners = objects.in_bulk({need.object_id for need in needs})
    named = objects.filter(
        repository__in={owner.repository_id for owner in owners.values()},
        identifier__in={need.identifier for need in needs},
    )
    ids = {(obj.repository_id, obj.identifier): obj.pk for obj in named}
    for need in needs:
        owner = owners[need.object_id]
        need.required_id = ids.get((owner.repository_id, need.identifier))
        if need.required_id is None:
            cause = f"it requires {quoted(need.identifier)}, which is not in its repository yet"
            report.warn(f"object {quoted(owner.identifier)}", cause)
    if linked := [need for need in needs if need.required_id]:
        objects.filter(pk__in=[need.object_id for need in linked]).update(revision=next_revision())
        Prerequisite.objects.bulk_update(linked, ["required"])
    return len(linked)
