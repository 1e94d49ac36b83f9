"""Which objects each role sees and edits. `courses.access` narrows it for a student."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from portal.accounts.models import User
from portal.catalogue.models import LearningObject

LISTED = Q(repository__is_enabled=True, is_withdrawn=False)
FOR_STUDENTS = LISTED & Q(visibility="everyone")


def objects_for_teachers() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(LISTED)


def objects_for_students() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(FOR_STUDENTS)


def editable_objects(person: User) -> QuerySet[LearningObject]:
    """Admins edit any object, and teachers those that they added."""
    if person.is_admin:
        return LearningObject.objects.all()
    return (
        LearningObject.objects.filter(owner=person)
        if person.can_teach
        else LearningObject.objects.none()
    )


def about(objects: QuerySet[LearningObject]) -> Exists:
    """Whether a row's `object` is one of these. With `__in`, SQLite would first list them all."""
    return Exists(objects.filter(pk=OuterRef("object")))
