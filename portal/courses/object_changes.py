"""Records how an object was when a teacher chose it, so that they can be told of changes."""

from hashlib import blake2b
from typing import Any

from django.utils import timezone

from portal.catalogue.models import LearningObject
from portal.courses.models import Course, Material


def fingerprint(obj: LearningObject) -> dict[str, str]:
    """Returns a digest of each part of an object that a teacher judges it by."""
    parts = {
        "title": obj.title,
        "description": obj.description,
        "link": obj.url,
        "content": (obj.text, obj.file.name or "", obj.format, obj.version),
        "cost": obj.cost,
        "language": obj.language,
        "state": (obj.is_withdrawn, obj.repository.is_enabled, obj.has_dead_link, obj.visibility),
    }
    return {
        name: blake2b(repr(value).encode(), digest_size=6).hexdigest()
        for name, value in parts.items()
    }


def as_seen(obj: LearningObject) -> dict[str, Any]:
    """Returns the fields of a `ChosenObject` that record the object as it is now."""
    return {"seen": fingerprint(obj), "seen_revision": obj.revision, "seen_at": timezone.now()}


def accept_changes(course: Course, obj: LearningObject) -> None:
    course.decisions.filter(object=obj).update(**as_seen(obj))
    Material.objects.filter(lesson__course=course, object=obj).update(**as_seen(obj))
