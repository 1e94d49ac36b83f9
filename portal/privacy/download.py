"""Collects all that Ergo stores about one person, with a name beside each id."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import Model, QuerySet

from portal.accounts.models import User
from portal.activity.clock import moment_of
from portal.catalogue.models import LearningObject
from portal.core.personal_tables import PersonalTable, personal_tables
from portal.courses.access import visible_courses, visible_objects
from portal.courses.models import Course

ACCOUNT = ("username", "name", "role", "is_active", "joined_at", "last_login")

Row = dict[str, Any]
Names = dict[type[Model], dict[int, str]]


def export(person: User) -> dict[str, Any]:
    """Returns the account, a sentence on each table that has rows, and the tables, empty last."""
    tables = [(table, _rows(table, person)) for table in personal_tables()]
    names = _names(person, tables)
    for table, rows in tables:
        for row in rows:
            _make_readable(row, table, names)
    return {
        "account": {name: getattr(person, name) for name in ACCOUNT},
        "contents": {table.key: str(table.about) for table, rows in tables if rows},
        **{table.key: rows for table, rows in sorted(tables, key=lambda pair: not pair[1])},
        "object_titles": names[LearningObject],
        "course_titles": dict(visible_courses(person).values_list("pk", "title")),
    }


def _rows(table: PersonalTable, person: User) -> list[Row]:
    columns = (field.attname for field in table.model._meta.concrete_fields)
    rows = table.rows_of(person).filter(table.shown(person)).order_by("pk")
    return list(rows.values(*(name for name in columns if name not in table.withheld)))


def _links(table: PersonalTable) -> Iterator[tuple[str, Any]]:
    """Yields the name and the model of each foreign key that is shown and is not to a person."""
    for field in table.model._meta.concrete_fields:
        if field.related_model not in (None, User) and field.attname not in table.withheld:
            yield field.name, field.related_model


def _names(person: User, tables: Collection[tuple[PersonalTable, list[Row]]]) -> Names:
    """Names what the rows refer to, except objects and courses that the person may not see."""
    ids: dict[Any, set[int]] = defaultdict(set)
    for table, rows in tables:
        for name, model in _links(table):
            ids[model].update(row[f"{name}_id"] for row in rows)
        for name in table.object_lists:
            ids[LearningObject].update(pk for row in rows for pk in row[name])
    visible: dict[Any, QuerySet[Any]] = {
        LearningObject: visible_objects(person).only("title"),
        Course: visible_courses(person),
    }
    names: Names = {}
    for model, own in ids.items():
        found = visible.get(model, model.objects).in_bulk(own - {None})
        names[model] = {pk: str(row) for pk, row in found.items()}
    return names


def _make_readable(row: Row, table: PersonalTable, names: Names) -> None:
    for name, model in _links(table):
        row[f"{name}_name"] = names[model].get(row[f"{name}_id"])
    for name in table.object_lists:
        row[f"{name.removesuffix('_ids')}_names"] = list(map(names[LearningObject].get, row[name]))
    for name in table.times:
        row[name] = moment_of(row[name])
