"""Deletes activity that is older than the school keeps it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from portal.activity.clock import milliseconds
from portal.core.jobs import request_rebuild
from portal.core.personal_tables import personal_tables
from portal.core.site import site_settings
from portal.privacy.erasure import delete_with_files


def forget_old_activity() -> None:
    """Deletes expired rows. It counts in whole days, so that it costs one rebuild a day at most."""
    if not (days := site_settings().activity_days):
        return
    limit = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days)
    for table in personal_tables():
        if column := table.expires_by:
            before = milliseconds(limit) if column in table.times else limit
            _delete(table.model._default_manager.filter(**{f"{column}__lt": before}))


def _delete(rows: QuerySet[Any]) -> None:
    # In short transactions, so that requests keep writing.
    while ids := list(rows.values_list("pk", flat=True)[:10_000]):
        with transaction.atomic():
            delete_with_files(rows.filter(pk__in=ids))
            request_rebuild()
