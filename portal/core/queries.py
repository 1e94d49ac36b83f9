"""Reads and writes many rows at once, without a model instance for each."""

from collections.abc import Iterable, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

import numpy as np
import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from numpy.typing import NDArray

ROWS_PER_FETCH = 50_000


def as_array(rows: QuerySet[Any, Any], width: int, dtype: type = np.int64) -> NDArray[Any]:
    """Reads a `values_list` of numbers into an array.

    The ORM would handle each of millions of rows in Python.
    """
    parts: list[NDArray[Any]] = [np.empty(0, dtype)]
    with connection.chunked_cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        while found := cursor.fetchmany(ROWS_PER_FETCH):
            parts.append(np.fromiter(chain.from_iterable(found), dtype, len(found) * width))
    return np.concatenate(parts).reshape(-1, width)


def as_columns(rows: Iterable[Sequence[float | str | None]]) -> list[str]:
    """Writes each column of the rows as a PostgreSQL array literal, for `unnest`.

    Texts must hold no control character. psycopg would take as long to write them as the database
    takes to insert them.
    """
    return [f"{{{orjson.dumps(column)[1:-1].decode()}}}" for column in zip(*rows, strict=True)]


def insert_all(rows: Sequence[Model]) -> None:
    """Inserts the rows as `bulk_create` does, but sets no ids on them.

    A run of equal values in a column is prepared once.
    """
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
    """Inserts rows of values that are already in the form that the database takes."""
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
