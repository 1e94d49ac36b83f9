"""The catalogue as records for the writers."""

from collections.abc import Iterator

from portal.catalogue.formats.building import FIELDS
from portal.catalogue.formats.fields import write_path
from portal.catalogue.formats.writing import Exported
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree


def exported_records() -> Iterator[Exported]:
    """In the order of their ids, since that order is itself evidence."""
    tree = SubjectTree.load()
    objects = LearningObject.objects.filter(is_withdrawn=False).defer("original").order_by("pk")
    related = objects.select_related("repository").prefetch_related("subjects", "prerequisites")
    for obj in related.iterator(chunk_size=1000):
        linked = {
            "subjects": sorted(
                write_path(tree.names_to(subject.pk)) for subject in obj.subjects.all()
            ),
            "requires": sorted(link.identifier for link in obj.prerequisites.all()),
            "repository": obj.repository.name,
        }
        yield {name: linked[name] if name in linked else getattr(obj, name) for name in FIELDS}
