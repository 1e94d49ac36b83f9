"""Limits the new events that one student may store in a day.

Imports and xAPI services have no quota.
"""

from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.core.limits import Limit

EVENTS = Limit(
    10_000, 24 * 3600, _("This account has recorded too much today, so this was not saved.")
)


def check_event_quota(student: User, count: int) -> None:
    """Raises LimitError if `count` more events would pass the student's quota for the day."""
    EVENTS.check(f"events of {student.pk}", count)


def spend_event_quota(student: User, count: int) -> None:
    EVENTS.spend(f"events of {student.pk}", count)
