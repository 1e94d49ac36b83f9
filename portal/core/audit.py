"""The audit log of who changed what.

People are kept by reference, so that erasing one leaves no name behind.
"""

from django.contrib.auth.base_user import AbstractBaseUser

from portal.core.models import AuditEntry

Action = AuditEntry.Action


def audit(
    actor: AbstractBaseUser | None,
    action: Action,
    about: object = "",
    person: AbstractBaseUser | None = None,
) -> None:
    """Adds an entry to the audit log. Without an actor, it was the operator at the command line."""
    AuditEntry.objects.create(
        actor_id=actor.pk if actor else None,
        by_command=actor is None,
        action=action,
        about=str(about)[:300],
        person_id=person.pk if person else None,
    )
