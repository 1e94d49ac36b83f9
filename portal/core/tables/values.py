"""Parses numbers, sizes and lengths of time. Each parser raises ValueError with the cause."""

import re
from datetime import timedelta

import isodate

from portal.core.report import quoted

MAX_SECONDS = 10**9
MAX_BYTES = 10**15

_DECIMAL = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,2})?", re.IGNORECASE | re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([., '’\xa0\u202f])\d{3}(\1\d{3})*")
_CLOCK = re.compile(r"(\d{1,6}):([0-5]?\d):([0-5]?\d(?:[.,]\d+)?)")
_WITH_UNIT = re.compile(r"(?<![\d.,])(\d[\d.,]*)\s*([a-zí]+)\.?\s*")
_MISSING_T = re.compile(r"^(P(?:\d+D)?)(?=[\d.,M]*[HS][^T]*$)")
_SECONDS_IN = {
    **dict.fromkeys(("s", "sec", "secs", "seg", "second", "seconds", "segundo", "segundos"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes", "minuto", "minutos"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours", "hora", "horas"), 3600),
}
_BYTES_IN = {
    **dict.fromkeys(("b", "byte", "bytes"), 1),
    **{f"{prefix}b": 1000**power for power, prefix in enumerate("kmgt", start=1)},
    **{f"{prefix}bytes": 1000**power for power, prefix in enumerate("kmgt", start=1)},
    **{f"{prefix}ib": 1024**power for power, prefix in enumerate("kmgt", start=1)},
}
_NOTHING = {"-", "–", "—", "?", "n/a", "na", "n/d", "#n/a", "nan", "null", "none", "x-none", "\\n"}


def is_blank(text: str) -> bool:
    """Tells whether a text is empty, or is one of the ways to write that there is no value."""
    is_sodium = text == "Na"
    return not text or (len(text) <= 6 and text.lower() in _NOTHING and not is_sodium)


def decimal(text: str) -> float:
    if not _DECIMAL.fullmatch(text):
        raise ValueError(f"{quoted(text)} is not a number of zero or more")
    return float(text.replace(",", "."))


def share(text: str) -> float:
    number = decimal(text[:-1].strip()) / 100 if text.endswith("%") else decimal(text)
    if number > 1:
        raise ValueError(f"{quoted(text)} is not from 0 to 1, or from 0% to 100%")
    return number


def size(text: str) -> int:
    if _GROUPED.fullmatch(text):
        number: float = int(re.sub(r"\D", "", text))
    else:
        number = _in_units(text, _BYTES_IN) or decimal(text)
    if number > MAX_BYTES:
        raise ValueError(f"{quoted(text)} is too large for a size in bytes")
    return round(number)


def seconds(text: str) -> int:
    if clock := _CLOCK.fullmatch(text):
        number = int(clock[1]) * 3600 + int(clock[2]) * 60 + decimal(clock[3])
    elif re.fullmatch(r"\d+:\d\d", text):
        raise ValueError(f"{quoted(text)} could be hours or minutes; write it as h:mm:ss")
    elif text[:1] in "Pp":
        number = _iso_seconds(text)
    elif (in_units := _in_units(text, _SECONDS_IN)) is not None:
        number = in_units
    elif _DECIMAL.fullmatch(text) or _GROUPED.fullmatch(text):
        number = _amount(text)
    else:
        raise ValueError(
            f"{quoted(text)} is not a length of time: use seconds, h:mm:ss or ISO 8601"
        )
    if number > MAX_SECONDS:
        raise ValueError(f"{quoted(text)} is too long for a length of time")
    return round(number)


def _amount(text: str) -> float:
    if not _GROUPED.fullmatch(text):
        return decimal(text)
    if _DECIMAL.fullmatch(text):
        raise ValueError(
            f"{quoted(text)} could be thousands or a fraction; leave out the separator"
        )
    return int(re.sub(r"\D", "", text))


def _in_units(text: str, units: dict[str, int]) -> float | None:
    parts = _WITH_UNIT.findall(text.lower())
    if not parts or _WITH_UNIT.sub("", text.lower()) or any(unit not in units for _, unit in parts):
        return None
    return sum(_amount(number) * units[unit] for number, unit in parts)


def _iso_seconds(text: str) -> float:
    try:
        length = isodate.parse_duration(_MISSING_T.sub(r"\1T", text.upper()))
        if not isinstance(length, timedelta):
            length = length.tdelta + timedelta(float(length.years * 365 + length.months * 30))
        return float(length.total_seconds())
    except (ValueError, ArithmeticError):
        raise ValueError(f"{quoted(text)} is not an ISO 8601 duration, such as PT1H30M") from None
