from django.db import transaction

from portal.accounts.models import User
from portal.activity.forgetting import forget_person
from portal.core.audit import Action, audit
from portal.core.jobs import request_rebuild


@transaction.atomic
def erase_own_account(student: User) -> None:
    erase_account(student, student)


def erase_account(actor: User, person: User) -> None:
    audit(actor, Action.PERSON_ERASED)
    forget_person(person)
    person.delete()
    request_rebuild()
