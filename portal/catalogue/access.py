"""Which objects each role sees and edits. `courses.access` narrows it for a student."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from portal.accounts.models import User
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility

LISTED = Q(repository__is_enabled=True, is_withdrawn=False)
FOR_STUDENTS = LISTED & Q(visibility=Visibility.EVERYONE)


def objects_for_teachers() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(LISTED)


def objects_for_students() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(FOR_STUDENTS)


def editable_objects(person: User) -> QuerySet[LearningObject]:
    """Returns the objects that the person may edit.

    Admins edit any object. Teachers edit their courses' own, and any others that they added.
    """
    if person.is_admin:
        return LearningObject.objects.all()
    if not person.can_teach:
        return LearningObject.objects.none()
    taught = person.courses_taught.values("pk")
    return LearningObject.objects.filter(Q(course__in=taught) | Q(course=None, owner=person))


def object_is_in(objects: QuerySet[LearningObject]) -> Exists:
    """Returns a filter for rows whose `object` is one of these.

    With `__in`, SQLite would first list them all.
    """
    return Exists(objects.filter(pk=OuterRef("object")))
