"""Every write to the catalogue."""

from collections import Counter
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.db.models import F, OuterRef, Subquery

from portal.catalogue.models import LearningObject, Prerequisite, Repository, Revision, Subject
from portal.catalogue.record import Record
from portal.catalogue.subjects import SubjectTree
from portal.core.grouping import chunks, grouped
from portal.core.jobs import request_rebuild
from portal.core.report import Report, quoted

RECORDS_PER_TRANSACTION = 500
RELATIONS = ("subjects", "requires")

Tag = LearningObject.subjects.through


def current_revision() -> int:
    return Revision.objects.values_list("number", flat=True).first() or 0


def _next_revision() -> int:
    """Also makes the catalogue's writers take turns until the transaction ends."""
    Revision.objects.get_or_create(pk=1)
    Revision.objects.update(number=F("number") + 1)
    return current_revision()


@transaction.atomic
def save_repository(repository: Repository) -> None:
    revision = _next_revision()
    repository.save()
    repository.learning_objects.update(revision=revision)
    request_rebuild()


@transaction.atomic
def save_subject(subject: Subject) -> None:
    _next_revision()
    subject.save()
    request_rebuild()


def save_records(
    repository_name: str, records: Iterable[Record], report: Report, *, dry_run: bool = False
) -> None:
    """In short transactions, so that requests keep writing. A record is saved whole or not."""
    for chunk in chunks(records, RECORDS_PER_TRANSACTION):
        with transaction.atomic():
            revision = _next_revision()
            repository, _ = Repository.objects.get_or_create(name=repository_name)
            counts = _save_chunk(repository, chunk, revision)
            request_rebuild()
            transaction.set_rollback(dry_run or counts["unchanged"] == len(chunk))
        report.counts += counts
    if not dry_run:
        _link_prerequisites(repository_name, report)


def _save_chunk(repository: Repository, records: Sequence[Record], revision: int) -> Counter[str]:
    identifiers = [record["identifier"] for record in records]
    stored = {
        obj.identifier: obj
        for obj in repository.learning_objects.filter(identifier__in=identifiers)
    }
    ids = [obj.pk for obj in stored.values()]
    tags = grouped(
        Tag.objects.filter(learningobject__in=ids).values_list("learningobject", "subject")
    )
    needs = grouped(Prerequisite.objects.filter(object__in=ids).values_list("object", "identifier"))
    tree = SubjectTree.load()

    counts: Counter[str] = Counter()
    written: list[tuple[LearningObject, set[int], set[str]]] = []
    for record in records:
        obj = stored.get(record["identifier"]) or LearningObject(repository=repository)
        edits = {
            name: value
            for name, value in record.items()
            if name not in RELATIONS and getattr(obj, name) != value
        }
        old = set(tags[obj.pk]), set(needs[obj.pk])
        subjects = set(map(tree.ensure, record["subjects"])) if "subjects" in record else old[0]
        requires = set(record.get("requires", old[1]))
        if not edits and (subjects, requires) == old:
            counts["unchanged"] += 1
            continue
        counts["changed" if obj.pk else "new"] += 1
        edits["revision"] = revision
        for name, value in edits.items():
            setattr(obj, name, value)
        if obj.pk:
            obj.save(update_fields=edits)
        written.append((obj, subjects, requires))

    changed = [obj.pk for obj, _, _ in written if obj.pk]
    Tag.objects.filter(learningobject__in=changed).delete()
    Prerequisite.objects.filter(object__in=changed).delete()
    LearningObject.objects.bulk_create(obj for obj, _, _ in written if not obj.pk)
    Tag.objects.bulk_create(
        Tag(learningobject_id=obj.pk, subject_id=subject)
        for obj, subjects, _ in written
        for subject in subjects
    )
    Prerequisite.objects.bulk_create(
        Prerequisite(object=obj, identifier=identifier)
        for obj, _, requires in written
        for identifier in requires
    )
    return counts


def _link_prerequisites(repository_name: str, report: Report) -> None:
    objects = LearningObject.objects.filter(repository__name=repository_name)
    loose = Prerequisite.objects.filter(required=None, object__repository__name=repository_name)
    named = objects.filter(identifier=OuterRef("identifier")).values("pk")
    linkable = loose.filter(identifier__in=objects.values("identifier"))
    with transaction.atomic():
        if linkable.exists():
            objects.filter(pk__in=linkable.values("object")).update(revision=_next_revision())
            linkable.update(required=Subquery(named))
    for owner, identifier in loose.values_list("object__identifier", "identifier").iterator():
        cause = f"it requires {quoted(identifier)}, which is not in this repository yet"
        report.warn(f"object {quoted(owner)}", cause)
