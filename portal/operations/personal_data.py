"""All that Ergo stores about one person, and how long it keeps what students did."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import CASCADE, ForeignObjectRel, QuerySet
from django.utils import timezone

from portal.accounts.models import User
from portal.activity import models as activity
from portal.activity.clock import milliseconds, moment_of
from portal.advice.models import ShownSuggestion
from portal.core.jobs import request_rebuild
from portal.core.models import AuditEntry
from portal.core.site import site_settings
from portal.courses.access import visible_courses, visible_objects
from portal.paths.models import Exploration, Trail

WITHHELD = {"digest", "key", "peer_id", "teacher_id", "actor_id", "seen", "about"}
"""Secrets, and what is about someone or something else."""
ACCOUNT = ("username", "name", "role", "is_active", "joined_at", "last_login")


def export(person: User) -> dict[str, Any]:
    """Every table whose rows go when the account does, so that a new one cannot be left out."""
    owned: list[QuerySet[Any]] = [
        Trail.objects.filter(exploration__student=person),
        AuditEntry.objects.filter(person=person),
    ]
    for link in User._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.on_delete is CASCADE:
            model: Any = link.related_model
            if link.field.attname not in WITHHELD:
                owned.append(model.objects.filter(**{link.field.name: person}))
    tables = {str(rows.model._meta.model_name): _rows(rows) for rows in owned}
    courses = dict(visible_courses(person).values_list("pk", "title"))
    tables["decision"] = [row for row in tables["decision"] if row["course_id"] in courses]
    for row in (*tables["event"], *tables["statement"]):
        row["time"] = moment_of(row["time"])
    named = {row.get("object_id") for rows in tables.values() for row in rows} - {None}
    objects = visible_objects(person).only("title").in_bulk(named)
    return {
        "account": {name: getattr(person, name) for name in ACCOUNT},
        **tables,
        "object_titles": {pk: obj.title for pk, obj in objects.items()},
        "course_titles": courses,
    }


def _rows(rows: QuerySet[Any]) -> list[dict[str, Any]]:
    columns = (field.attname for field in rows.model._meta.concrete_fields)
    return list(rows.order_by("pk").values(*(name for name in columns if name not in WITHHELD)))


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
