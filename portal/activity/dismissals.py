"""Dismissing an object, which includes reporting its link as dead."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.models import Dismissal
from portal.catalogue.models import LearningObject


@transaction.atomic
def dismiss(student: User, obj: LearningObject, reason: str) -> None:
    values = {"reason": reason, "at": timezone.now()}
    student.dismissals.update_or_create(object=obj, defaults=values)
    if reason == Dismissal.Reason.DEAD:
        # A student's word hides it from nobody else. It goes first in the next check of links.
        LearningObject.objects.filter(pk=obj.pk).update(link_checked_at=None)


def undo_dismissal(student: User, obj: LearningObject) -> None:
    student.dismissals.filter(object=obj).delete()


def link_reports() -> QuerySet[Dismissal]:
    return Dismissal.objects.filter(reason=Dismissal.Reason.DEAD)
