"""All that Ergo stores about one person, and how long it keeps what students did."""

from typing import Any

from django.db.models import CASCADE, ForeignObjectRel, QuerySet

from portal.accounts.models import User
from portal.activity.clock import moment_of
from portal.core.models import AuditEntry
from portal.courses.access import visible_courses, visible_objects
from portal.paths.models import Trail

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
