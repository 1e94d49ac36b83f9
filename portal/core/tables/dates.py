"""Parses dates and times as people spell them, without guessing between day and month."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any, Literal

from dateutil import parser, tz
from django.utils import timezone

from portal.core.errors import UserError
from portal.core.report import quoted

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy")
ORDER_HELP = "whether 01/02/2026 has the day or the month first, where the file does not show it"

_DAY_AND_MONTH = re.compile(r"(?:^|\s)(\d\d?)([/.-])(\d\d?)\2(?:\d{4}|\d\d)\b")
_SPANISH_MONTHS = (
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
)
_SPANISH_DAYS = "lunes martes miércoles jueves viernes sábado domingo"
# dateutil fills in whatever is missing. Two different fillings show whether anything was.
_FILLINGS = (datetime(2000, 1, 1), datetime(2004, 3, 3))  # noqa: DTZ001


class _Bilingual(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de", "del"]
    MONTHS: list[Any] = [
        (*english, spanish, spanish[:3])
        for english, spanish in zip(parser.parserinfo.MONTHS, _SPANISH_MONTHS.split(), strict=True)
    ]
    WEEKDAYS: list[Any] = [
        (*english, spanish)
        for english, spanish in zip(parser.parserinfo.WEEKDAYS, _SPANISH_DAYS.split(), strict=True)
    ]


_PARSER = parser.parser(_Bilingual())


class Dates:
    """Parses one column. A value such as 25/03/2026 settles the order for all of it."""

    def __init__(self, order: Order | None) -> None:
        self.day_first = order == "dmy"
        self.zone = timezone.get_default_timezone()

    @classmethod
    def for_column(cls, values: Iterable[str], place: str, order: Order | None) -> "Dates":
        examples: dict[Order | None, str] = {}
        for value in values:
            if value[4:5] != "-" or not value[:4].isdigit():
                _note_order(value, examples)
        shown = [known for known in ORDERS if known in examples]
        if order is None and None in examples and len(shown) != 1:
            raise UserError(
                f"{place}: {quoted(examples[None])} could have the day or the month first. "
                "Add --dates dmy or --dates mdy. Nothing was saved."
            )
        return cls(order or (shown[0] if shown else None))

    @classmethod
    def for_value(cls, text: str) -> "Dates":
        """Returns a parser for a date on its own.

        Raises ValueError if day and month are ambiguous.
        """
        examples: dict[Order | None, str] = {}
        _note_order(text, examples)
        if None in examples:
            raise ValueError(f"{quoted(text)} could have the day or the month first")
        return cls(next(iter(examples), None))

    def day(self, text: str) -> date:
        """Parses a date. A year, or a year and month, stands for its first day."""
        if re.fullmatch(r"[12]\d{3}(\.0)?", text):
            return date(int(text[:4]), 1, 1)
        first, second = self._parse(text.removesuffix("T"))
        if first.year != second.year:
            raise ValueError(f"{quoted(text)} has no year")
        return first.date()

    def moment(self, text: str) -> datetime:
        """Parses a date and time. One without a zone is in the portal's own."""
        if text[4:5] != "-" and re.fullmatch(r"\d{9,10}(\.\d+)?|\d{12,13}", text):
            number = float(text)
            return datetime.fromtimestamp(number / 1000 if number >= 1e10 else number, UTC)
        first, second = self._parse(text)
        if first is not second and first != second:
            raise ValueError(f"{quoted(text)} is not a whole date, such as 2026-03-25 14:30")
        return first if first.tzinfo else first.replace(tzinfo=self.zone)

    def _parse(self, text: str) -> tuple[datetime, datetime]:
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            return self._parse_loosely(text)
        return moment, moment

    def _parse_loosely(self, text: str) -> tuple[datetime, datetime]:
        problem = f"{quoted(text)} is not a date, such as 2026-03-25"
        if len(text) > 60 or re.fullmatch(r"\d+([.,]\d+)?", text):
            raise ValueError(problem)
        # dateutil reads GMT+2 the POSIX way, as two hours behind.
        plain = re.sub(r"(?:GMT|UTC)(?=[+-]\d)", "", text)
        plain = re.sub(r"(?i)\b([ap])\.\s?m\.?", r"\1m", plain)
        day_first = self.day_first and _DAY_AND_MONTH.search(text) is not None
        try:
            first, second = (
                _PARSER.parse(plain, filling, dayfirst=day_first, tzinfos=_zone)
                for filling in _FILLINGS
            )
            first.utcoffset()
        except (ValueError, ArithmeticError):
            raise ValueError(problem) from None
        return first, second


def _zone(name: str | None, offset: int | None) -> tz.tzoffset | None:
    if name and offset is None:
        raise ValueError("an abbreviation such as CST names several zones")
    return None if offset is None else tz.tzoffset(None, offset)


def _note_order(value: str, examples: dict[Order | None, str]) -> None:
    if match := _DAY_AND_MONTH.search(value):
        first, second = int(match[1]), int(match[3])
        if first != second and min(first, second) <= 12 and max(first, second) <= 31:
            # No country writes the month first with full stops.
            day_first = first > 12 or (match[2] == "." and second <= 12)
            examples.setdefault("dmy" if day_first else "mdy" if second > 12 else None, value)
