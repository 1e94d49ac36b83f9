"""Saving an object for later."""

from portal.accounts.models import User
from portal.catalogue.models import LearningObject


def bookmark(student: User, obj: LearningObject) -> None:
    student.bookmarks.get_or_create(object=obj)


def remove_bookmark(student: User, obj: LearningObject) -> None:
    student.bookmarks.filter(object=obj).delete()
