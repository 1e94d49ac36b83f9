"""Queries on the hot path. The ORM takes ten times longer to write one than to run it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, wraps
from itertools import chain, count, groupby
from operator import itemgetter
from threading import local
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar

import numpy as np
import orjson
from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState
from numpy.typing import NDArray

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

MOST_IDS = 512
FIRST_STAND_IN = 2_000_000_000
ROWS_PER_FETCH = 50_000


_fetched = local()


class _Template(NamedTuple):
    queryset: QuerySet[Any, Any]
    """It makes its results from `_fetched.rows`, and asks the database nothing."""
    sql: str
    parameters: Sequence[Any]
    stand_ins: list[Any]


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Builds the query once, with stand-ins, and runs it with each call's own arguments.

    These are ids, texts or collections of ids. `build` may test one only for being empty.
    """
    anything: Callable[..., QuerySet[Any, Row]] = build

    @cache
    def template(*shapes: type | int) -> _Template | None:
        numbers = count(FIRST_STAND_IN)
        stand_ins = [
            [next(numbers) for _ in range(shape)]
            if isinstance(shape, int)
            else shape(next(numbers))
            for shape in shapes
        ]
        queryset = anything(*stand_ins)
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        try:
            sql, parameters = compiler.as_sql()
        except EmptyResultSet:
            return None
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda *_: converters
        compiler.execute_sql = lambda *_, **__: [_fetched.rows]
        vars(queryset.query)["get_compiler"] = lambda *_, **__: compiler
        return _Template(queryset, sql, parameters, _flat(stand_ins))

    @wraps(build)
    def run(*arguments: Arguments.args, **named: Arguments.kwargs) -> list[Row]:
        shapes = list(map(_shape, arguments))
        if named or None in shapes:
            return list(build(*arguments, **named))
        if not (found := template(*shapes)):
            return []
        queryset, sql, parameters, stand_ins = found
        given = dict(zip(stand_ins, _flat(list(map(_padded, arguments, shapes))), strict=True))
        with connection.cursor() as cursor:
            cursor.execute(sql, [given.get(value, value) for value in parameters])
            _fetched.rows = cursor.fetchall()
        return list(queryset.iterator()) if _fetched.rows else []

    return run


def _shape(argument: object) -> type | int | None:
    """A collection's length is rounded up, so that few templates serve all."""
    if type(argument) in (int, str):
        return type(argument)
    if isinstance(argument, list | tuple | set) and len(argument) <= MOST_IDS:
        return len(argument) and 1 << (len(argument) - 1).bit_length()
    return None


def _padded(argument: Any, shape: Any) -> Any:
    if not isinstance(shape, int):
        return argument
    ids = list(argument)
    return ids + ids[-1:] * (shape - len(ids))


def _flat(arguments: Collection[Any]) -> list[Any]:
    return [value for one in arguments for value in (one if isinstance(one, list) else [one])]


class QuickToLoad(Model):
    """Skips `__init__` and its signals, which take most of the time of loading a wide row."""

    class Meta:
        abstract = True

    @classmethod
    def from_db(
        cls, db: str | None, field_names: Collection[str], values: Collection[Any], **_: Any
    ) -> Self:
        row, state = cls.__new__(cls), ModelState()
        state.adding, state.db = False, db
        vars(row).update(zip(field_names, values, strict=True), _state=state)
        return row

    def twin(self) -> Self:
        """A shallow copy, which shares any list."""
        return self.from_db(None, vars(self).keys(), vars(self).values())


def as_array(rows: QuerySet[Any, Any], width: int, dtype: type = np.int64) -> NDArray[Any]:
    """Of numbers from `values_list`. The ORM would handle each of millions of rows in Python."""
    parts: list[NDArray[Any]] = [np.empty(0, dtype)]
    with connection.chunked_cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        while found := cursor.fetchmany(ROWS_PER_FETCH):
            parts.append(np.fromiter(chain.from_iterable(found), dtype, len(found) * width))
    return np.concatenate(parts).reshape(-1, width)


def as_columns(rows: Iterable[Sequence[float | str | None]]) -> list[str]:
    """As PostgreSQL's array literals, for `unnest`. Texts must hold no control character.

    psycopg would take as long to write them as the database takes to insert them.
    """
    return [f"{{{orjson.dumps(column)[1:-1].decode()}}}" for column in zip(*rows, strict=True)]


def insert_all(rows: Sequence[Model]) -> None:
    """As `bulk_create`, less the ids. A run of equal values in a column is prepared once."""
    if not rows:
        return
    options, database = rows[0]._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in options.concrete_fields if not field.primary_key]
    columns, values = [], list(map(vars, rows))
    for field in fields:
        column: list[Any] = []
        for value, same in groupby(map(itemgetter(field.attname), values)):
            column += [field.get_db_prep_save(value, database)] * len(list(same))
        columns.append(column)
    insert_rows(fields, zip(*columns, strict=True))


def insert_rows(fields: Sequence[Any], rows: Iterable[Sequence[Any]]) -> None:
    """The values are as the database takes them."""
    names = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    table = f"{fields[0].model._meta.db_table} ({names})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            slots = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {table} VALUES ({slots})", list(rows))
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as stream:
                for row in rows:
                    stream.write_row(row)
