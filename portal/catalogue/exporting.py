"""Turns the catalogue into records for the export formats to write."""

from collections.abc import Iterator

from django.db.models import Prefetch

from portal.catalogue.formats.building import FIELDS
from portal.catalogue.formats.fields import write_path
from portal.catalogue.formats.writing import Exported
from portal.catalogue.models import LearningObject, Prerequisite
from portal.catalogue.subjects import SubjectTree


def exported_records() -> Iterator[Exported]:
    """Yields the objects as records, by id, since that order is itself evidence."""
    tree = SubjectTree.load()
    objects = LearningObject.objects.filter(is_withdrawn=False).defer("original").order_by("pk")
    links = Prefetch("prerequisites", Prerequisite.objects.filter(is_removed=False))
    related = objects.select_related("repository").prefetch_related("subjects", links)
    for obj in related.iterator(chunk_size=1000):
        linked = {
            "subjects": sorted(
                write_path(tree.names_to(subject.pk)) for subject in obj.subjects.all()
            ),
            "requires": sorted(_required(obj)),
            "repository": obj.repository.name,
        }
        yield {name: linked[name] if name in linked else getattr(obj, name) for name in FIELDS}


def _required(obj: LearningObject) -> set[str]:
    """Returns the identifiers of an object's prerequisites in its own repository.

    A table cannot name an object in another.
    """
    links = obj.prerequisites.all()
    added = (link.required for link in links if link.by_teacher)
    return {link.identifier for link in links if not link.by_teacher} | {
        one.identifier for one in added if one and one.repository_id == obj.repository_id
    }
