"""Imports a table of activity into the event log."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from portal.accounts.models import DeviceKind
from portal.accounts.people import clean_username
from portal.activity.clock import milliseconds
from portal.activity.saving_rows import Row, save_rows
from portal.catalogue.formats.fields import line
from portal.catalogue.models import LearningObject, Repository
from portal.core.errors import UserError
from portal.core.jobs import request_rebuild
from portal.core.report import Report, quoted
from portal.core.tables import values
from portal.core.tables.dates import Dates, Order
from portal.core.tables.reader import CellError, Table, read_table
from portal.core.text import folded

REMEMBERED_CELLS = 200_000
HEADINGS = {
    "student": (
        *("student id", "estudiante", "alumno", "alumna", "username"),
        *("user", "user id", "usuario", "learner"),
    ),
    "object": (
        *("object id", "objeto", "identifier", "identificador"),
        *("item", "item id", "resource", "resource id", "recurso"),
    ),
    "time": ("timestamp", "date time", "fecha y hora", "fecha hora", "when", "hora", "tiempo"),
    "date": ("fecha", "day", "día"),
    "progress": ("progreso", "avance", "completion"),
    "rating": ("valoración", "calificación", "puntuación", "stars", "estrellas"),
    "device": ("dispositivo",),
}
DEVICES = {
    **dict.fromkeys(("desktop", "laptop", "computer", "pc"), DeviceKind.DESKTOP.value),
    **dict.fromkeys(
        ("escritorio", "ordenador", "computadora", "portatil"), DeviceKind.DESKTOP.value
    ),
    **dict.fromkeys(("tablet", "tableta"), DeviceKind.TABLET.value),
    **dict.fromkeys(("phone", "smartphone", "mobile"), DeviceKind.PHONE.value),
    **dict.fromkeys(("telefono", "movil", "celular"), DeviceKind.PHONE.value),
}
SHARED = 0
"""Stands in place of an object's id, for an identifier that several repositories use."""


def import_activity(
    path: Path, repository: str | None = None, dates: Order | None = None
) -> Report:
    """Imports a table of events.

    It reads the whole file first, so that an unreadable or ambiguous one changes nothing.
    """
    report = Report()
    table = read_table(path, HEADINGS, ["student", "object"], report)
    rows = _ActivityRows(table, _object_ids(repository), dates, report).parsed()
    save_rows(rows, report)
    if not report.counts and not report.refused:
        raise UserError(f"There are no events in {path}.")
    if report.counts["new"]:
        request_rebuild()
    return report


def repository_named(name: str | None) -> str | None:
    if name is not None and not Repository.objects.filter(name=line(name)).exists():
        raise UserError(f"There is no repository called {quoted(line(name))}.")
    return name and line(name)


def _object_ids(repository: str | None) -> dict[str, int]:
    objects = LearningObject.objects.filter(
        **{"repository__name": repository} if repository else {}
    )
    ids: dict[str, int] = {}
    for identifier, pk in objects.values_list("identifier", "pk").iterator():
        ids[identifier] = SHARED if identifier in ids else pk
    if not ids:
        raise UserError("There are no objects yet. Run import_objects first.")
    return ids


class _ActivityRows:
    def __init__(
        self, table: Table, objects: dict[str, int], order: Order | None, report: Report
    ) -> None:
        self.table, self.objects, self.report = table, objects, report
        columns = table.headings.positions
        if "time" not in columns and "date" not in columns:
            raise UserError(f"{table.path} has no column 'time'.")
        self.time_column = "time" if "time" in columns else "date"
        self.dates = Dates.for_column(self._checked_times(), str(table.path), order)

    def _checked_times(self) -> Iterator[str]:
        has_shared = SHARED in self.objects.values()
        for number, row in self.table.rows(Report()):
            if has_shared and self._object_id(row["object"]) == SHARED:
                raise UserError(
                    f"{self.table.place(number, 'object')}: several repositories hold "
                    f"{quoted(row['object'])}. Choose one with --repository. Nothing was saved."
                )
            yield _time_text(row)

    def parsed(self) -> Iterator[Row]:
        time = _reader(self.time_column, self._time)
        # These repeat, so each different text is read once.
        student, obj, progress, rating = (
            lru_cache(REMEMBERED_CELLS)(read)
            for read in (
                _reader("student", clean_username),
                _reader("object", self._object),
                _reader("progress", values.share, is_optional=True),
                _reader("rating", _rating, is_optional=True),
            )
        )
        for number, row in self.table.rows(self.report):
            device = row.get("device", "")
            try:
                yield (
                    student(row["student"]),
                    obj(row["object"]),
                    time(_time_text(row)),
                    progress(row.get("progress", "")),
                    rating(row.get("rating", "")),
                    DEVICES.get(device) or self._device(number, device),
                )
            except CellError as error:
                self.report.refuse(self.table.place(number, error.column), str(error))

    def _object_id(self, identifier: str) -> int | None:
        found = self.objects.get(identifier)
        return self.objects.get(line(identifier)) if found is None else found

    def _object(self, identifier: str) -> int:
        if found := self._object_id(identifier):
            return found
        raise ValueError(f"no object has the id {quoted(identifier)}")

    def _time(self, text: str) -> int:
        if not text:
            raise ValueError("every event needs a time")
        moment = self.dates.moment(text)
        if not 1970 <= moment.year < 2100:
            raise ValueError(f"{quoted(text)} is not between 1970 and 2099")
        return milliseconds(moment)

    def _device(self, number: int, text: str) -> int | None:
        device = DEVICES.get(folded(text))
        if device is None and not values.is_blank(text):
            cause = f"{quoted(text)} is not desktop, tablet or phone, and counts as unknown"
            self.report.warn(self.table.place(number, "device"), cause)
        return device


def _time_text(row: dict[str, str]) -> str:
    """Returns a row's time as one text. Some logs keep the day and the time in two columns."""
    time = row.get("time", "")
    is_apart = "date" in row and (not time or ":" in time[:3])
    return f"{row['date']} {time}".strip() if is_apart else time


def _rating(text: str) -> float:
    rating = values.decimal(text)
    if not 1 <= rating <= 5:
        raise ValueError(f"{quoted(text)} is not from 1 to 5")
    return rating


def _reader(
    column: str, parse: Callable[[str], Any], *, is_optional: bool = False
) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        try:
            return None if is_optional and values.is_blank(text) else parse(text)
        except ValueError as error:
            raise CellError(column, str(error)) from None

    return read
