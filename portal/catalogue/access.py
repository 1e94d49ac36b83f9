"""Who sees which objects and subjects. Loading an object from here is authorising it."""

from django.db.models import QuerySet

from portal.accounts.models import User
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree


def objects_for_teachers() -> QuerySet[LearningObject]:
    return LearningObject.objects.filter(repository__is_enabled=True, is_withdrawn=False)


def objects_for_students() -> QuerySet[LearningObject]:
    return objects_for_teachers().filter(visibility="everyone")


def visible_objects(person: User) -> QuerySet[LearningObject]:
    return objects_for_teachers() if person.can_teach else objects_for_students()


def editable_objects(person: User) -> QuerySet[LearningObject]:
    """Admins edit any object, and teachers those that they added."""
    if person.is_admin:
        return LearningObject.objects.all()
    return (
        LearningObject.objects.filter(owner=person)
        if person.can_teach
        else LearningObject.objects.none()
    )


def visible_subjects(person: User) -> SubjectTree:
    """Those with an object that the person may see, in them or below them."""
    tagged = visible_objects(person).values_list("subjects", flat=True).distinct()
    return SubjectTree.load().above(tagged)
