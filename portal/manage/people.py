"""Changes to accounts. No admin can remove themselves, so one is always left."""

from django.db import transaction
from django.utils.translation import gettext as _

from portal.accounts.models import Role, User
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.core.jobs import request_rebuild
from portal.privacy.erasure import erase_account


def _lock_admins(admin: User) -> None:
    """Locks the admins' rows, and raises UserError if this one is no longer an admin.

    Otherwise two admins could remove each other at the same moment.
    """
    if admin not in User.objects.filter(role=Role.ADMIN, is_active=True).order_by(
        "pk"
    ).select_for_update(no_key=True):
        raise UserError(_("You are no longer an admin."))


@transaction.atomic
def update_person(admin: User, person: User) -> None:
    """Saves the edits that `person` holds."""
    _lock_admins(admin)
    before = User.objects.get(pk=person.pk)
    if person == admin and not person.is_admin:
        raise UserError(_("You cannot remove your own rights. Ask another admin."))
    person.save(update_fields=["username", "name", "role", "is_active"])
    if (before.username, before.name) != (person.username, person.name):
        audit(admin, Action.PERSON_RENAMED, person=person)
    if before.role != person.role:
        # It is no longer the account that a roster made.
        person.made_by.clear()
        audit(admin, Action.ROLE_CHANGED, person.role, person)
        request_rebuild()
    if before.is_active != person.is_active:
        action = Action.PERSON_RESTORED if person.is_active else Action.PERSON_SUSPENDED
        audit(admin, action, person=person)


@transaction.atomic
def erase_person(admin: User, person: User) -> None:
    """Erases the account and all that it did. Courses and resources that it made stay."""
    _lock_admins(admin)
    if person == admin:
        raise UserError(_("You cannot remove your own rights. Ask another admin."))
    erase_account(admin, person)
