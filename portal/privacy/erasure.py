"""Erases an account, with its rows and files."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import FileField, QuerySet

from portal.accounts.models import User
from portal.core.audit import Action, audit
from portal.core.jobs import request_rebuild
from portal.core.personal_tables import personal_tables


@transaction.atomic
def erase_own_account(student: User) -> None:
    erase_account(student, student)


def erase_account(actor: User, person: User) -> None:
    """Erases an account with its rows and files.

    Courses and resources that the person made stay. Call it in a transaction.
    """
    audit(actor, Action.PERSON_ERASED)
    for table in personal_tables():
        table.before_erasure(person)
    for table in personal_tables():
        if table.is_erased:
            delete_with_files(table.rows_of(person))
    person.delete()
    request_rebuild()


def delete_with_files(rows: QuerySet[Any]) -> None:
    """Deletes the rows and, once that is committed, the files that they name."""
    for field in rows.model._meta.concrete_fields:
        if isinstance(field, FileField):
            for name in filter(None, rows.values_list(field.name, flat=True)):
                transaction.on_commit(partial(field.storage.delete, name))
    rows.delete()
