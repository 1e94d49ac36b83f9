"""Which objects each role sees and edits. `courses.access` narrows it for a student."""

from django.db.models import QuerySet

from portal.accounts.models import User
from portal.catalogue.models import LearningObject


def objects_for_teachers() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(repository__is_enabled=True, is_withdrawn=False)


def objects_for_students() -> QuerySet[LearningObject]:
    return objects_for_teachers().filter(visibility="everyone")


def editable_objects(person: User) -> QuerySet[LearningObject]:
    """Admins edit any object, and teachers those that they added."""
    if person.is_admin:
        return LearningObject.objects.all()
    return (
        LearningObject.objects.filter(owner=person)
        if person.can_teach
        else LearningObject.objects.none()
    )
