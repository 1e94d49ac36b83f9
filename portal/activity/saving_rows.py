"""Saves a table's rows as events, less what was forgotten, and with wrong clocks put right."""

from collections.abc import Iterable, Iterator
from typing import cast
from uuid import UUID

from portal.accounts.people import ensure_students
from portal.activity.clock import corrected_times, plausible_times
from portal.activity.events import NewEvent, save_events
from portal.activity.forgotten import ErasedNames, ForgottenHistory
from portal.activity.models import Event
from portal.core.grouping import chunks, grouped
from portal.core.report import Report

EVENTS_PER_TRANSACTION = 5000
EVENTS_SORTED_AT_ONCE = 1_000_000
TIME_BITS = 64
LAST_ROW_UUID = UUID(int=1 << TIME_BITS + 32)
"""The highest UUID that `_row_uuid` can make.

It is far below any random UUID, so one query finds all the events that it named.
"""

Row = tuple[str, int, int, float | None, float | None, int | None]
"""A username, an object's id, a time, progress, a rating and a device."""


def save_rows(rows: Iterable[Row], report: Report) -> None:
    """Saves the rows as events, and creates any missing students.

    The report counts new students, and events that are new, known, forgotten or given another time.
    """
    students: dict[str, int] = {}
    for window in chunks(rows, EVENTS_SORTED_AT_ONCE):
        # In the order of the index, a transaction rewrites a few of its pages, not thousands.
        by_student = dict(_without_erased(grouped((row[0], row) for row in window), report))
        new = (name for name in by_student if name not in students)
        for names in chunks(new, EVENTS_PER_TRANSACTION):
            found, created = ensure_students(names)
            students |= found
            report.counts["students"] += created
        ordered = sorted((students[name], own) for name, own in by_student.items())
        for chunk in chunks(_events(ordered, report), EVENTS_PER_TRANSACTION):
            recorded = save_events(chunk)
            report.counts.update(new=recorded, known=len(chunk) - recorded)


def _without_erased(
    by_name: dict[str, list[Row]], report: Report
) -> Iterator[tuple[str, list[Row]]]:
    erased = ErasedNames()
    for name, rows in by_name.items():
        kept = rows
        if erased_at := erased.erased_at(name):
            kept = [row for row in rows if erased.is_later(row[2], erased_at)]
            report.counts["forgotten"] += len(rows) - len(kept)
        if kept:
            yield name, kept


def _row_uuid(row: Row) -> str:
    """Makes a UUID from a row's object and stated time.

    It lets the next import recognise a row whose event was saved with another time.
    """
    return UUID(int=row[1] << TIME_BITS | row[2] % (1 << TIME_BITS)).hex


def _events(by_student: Iterable[tuple[int, list[Row]]], report: Report) -> Iterator[NewEvent]:
    forgotten, plausible = ForgottenHistory(), plausible_times()
    stored = Event.objects.filter(uuid__lt=LAST_ROW_UUID).values_list("student", "uuid")
    retimed = grouped((student, uuid.hex) for student, uuid in stored if uuid)
    for student, rows in by_student:
        has_record = student in forgotten.until or student in retimed
        if has_record or not all(row[2] in plausible for row in rows):
            yield from _checked_events(student, rows, forgotten, set(retimed[student]), report)
        else:
            # Plain tuples, since nearly every row comes this way.
            yield from cast(list[NewEvent], [(student, *row[1:], None) for row in rows])


def _checked_events(
    student: int, rows: list[Row], forgotten: ForgottenHistory, retimed: set[str], report: Report
) -> Iterator[NewEvent]:
    for row, time in zip(rows, corrected_times([row[2] for row in rows]), strict=True):
        uuid = _row_uuid(row)
        if forgotten.covers(student, row[1], row[2]) or forgotten.has_event(student, uuid):
            report.counts["forgotten"] += 1
        elif uuid in retimed:
            report.counts["known"] += 1
        else:
            report.counts["retimed"] += time != row[2]
            yield NewEvent(student, row[1], time, *row[3:], uuid if time != row[2] else None)
