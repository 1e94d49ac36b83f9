from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from portal.activity import models as activity
from portal.activity.clock import milliseconds
from portal.core.jobs import request_rebuild
from portal.core.site import site_settings
from portal.paths.models import Exploration
from portal.recommendations.models import ShownSuggestion


def forget_old_activity() -> None:
    """By whole days, so that it costs one full rebuild a day at most."""
    if not (days := site_settings().activity_days):
        return
    limit = timezone.now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days)
    expired: list[QuerySet[Any]] = [
        activity.Event.objects.filter(time__lt=milliseconds(limit)),
        activity.Statement.objects.filter(time__lt=milliseconds(limit)),
        activity.Position.objects.filter(at__lt=limit),
        activity.Attempt.objects.filter(at__lt=limit),
        activity.Refresher.objects.filter(at__lt=limit),
        activity.Find.objects.filter(at__lt=limit),
        Exploration.objects.filter(used_at__lt=limit),
        ShownSuggestion.objects.filter(shown_at__lt=limit),
    ]
    for rows in expired:
        # In short transactions, so that requests keep writing.
        while ids := list(rows.values_list("pk", flat=True)[:10_000]):
            with transaction.atomic():
                rows.filter(pk__in=ids).delete()
                request_rebuild()
