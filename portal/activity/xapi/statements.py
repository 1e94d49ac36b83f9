"""Reads what one statement says. Nothing here touches the database."""

import json
from datetime import UTC
from typing import Any, NamedTuple
from uuid import NAMESPACE_URL, UUID, uuid5

from django.utils.dateparse import parse_datetime
from django.utils.translation import gettext_noop

from portal.accounts.people import clean_username
from portal.activity.clock import milliseconds
from portal.catalogue.formats.fields import line

OPENINGS = {
    *("launched", "initialized", "experienced", "attempted", "viewed", "opened", "accessed"),
    *("played", "paused", "seeked", "watched", "listened", "progressed", "resumed", "terminated"),
}
COMPLETIONS = {"completed", "passed", "mastered"}
FAILED_PROGRESS = 0.5
"""The most progress that a failed attempt counts as. It is neither finished nor liked."""
VIDEO = "https://w3id.org/xapi/video/extensions/"
CMI5_PROGRESS = "https://w3id.org/xapi/cmi5/result/extensions/progress"
MAX_TEXT = 2000

MALFORMED = gettext_noop("it is not a statement")
NO_PERSON = gettext_noop("its actor is not one identified person")
OTHER_VERB = gettext_noop("its verb says nothing about studying an object")
NO_ACTIVITY = gettext_noop("its object is not an activity")
BAD_TIME = gettext_noop("its time is unreadable")
BAD_RATING = gettext_noop("its rating has no score, or no scale")


class DeclinedError(Exception):
    def __init__(self, cause: str, detail: str = "") -> None:
        super().__init__(cause)
        self.cause, self.detail = cause, detail


class Actor(NamedTuple):
    username: str
    issuer: str = ""
    """The home page of an account."""
    name: str = ""


class ParsedStatement(NamedTuple):
    actor: Actor
    activity: str
    time: int | None
    progress: float | None
    rating: float | None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _text(value: Any, *keys: str) -> str:
    found = _at(value, *keys)
    return line(str(found)[:MAX_TEXT]) if type(found) in (str, int) else ""


def _number(value: Any, *keys: str) -> float | None:
    found = _at(value, *keys)
    return float(found) if type(found) in (int, float) and abs(found) < 1e15 else None


def identity(statement: Any) -> UUID:
    """Returns a statement's id, or one made from its content so that a second import knows it."""
    try:
        return UUID(_text(statement, "id"))
    except ValueError:
        return uuid5(NAMESPACE_URL, json.dumps(statement, sort_keys=True))


def voided_by(statement: Any) -> UUID | None:
    if _verb(statement) != "voided":
        return None
    try:
        return UUID(_text(statement, "object", "id"))
    except ValueError:
        raise DeclinedError(MALFORMED) from None


def _verb(statement: Any) -> str:
    """Returns the verb's name. Vocabularies give one verb many addresses, which all end in it."""
    return _text(statement, "verb", "id").replace("#", "/").rpartition("/")[2].lower()


def read_statement(statement: Any) -> ParsedStatement:
    """Parses a statement. Raises DeclinedError if it cannot make an event."""
    verb = _verb(statement)
    if not verb or not _at(statement, "actor") or not _at(statement, "object"):
        raise DeclinedError(MALFORMED)
    actor = _actor(statement["actor"])
    if verb not in (*OPENINGS, *COMPLETIONS, "failed", "rated"):
        raise DeclinedError(OTHER_VERB, verb)
    activity = _text(statement, "object", "id")
    if not activity or _text(statement, "object", "objectType") not in ("", "Activity"):
        raise DeclinedError(NO_ACTIVITY)
    rating = _rating(_at(statement, "result", "score")) if verb == "rated" else None
    return ParsedStatement(actor, activity, _time(statement), _progress(verb, statement), rating)


def _actor(actor: Any) -> Actor:
    account = _text(actor, "account", "name")
    address = _text(actor, "mbox").lower().removeprefix("mailto:")
    name = account or address or _text(actor, "openid") or _text(actor, "mbox_sha1sum")
    if _text(actor, "objectType") not in ("", "Agent"):
        raise DeclinedError(NO_PERSON)
    try:
        issuer = _text(actor, "account", "homePage")[:300] if account else ""
        return Actor(clean_username(name), issuer, _text(actor, "name")[:200])
    except ValueError:
        raise DeclinedError(NO_PERSON) from None


def _time(statement: Any) -> int | None:
    written = _text(statement, "timestamp") or _text(statement, "stored")
    if not written:
        return None
    try:
        moment = parse_datetime(written)
    except ValueError:
        moment = None
    if moment is None:
        raise DeclinedError(BAD_TIME)
    return milliseconds(moment if moment.tzinfo else moment.replace(tzinfo=UTC))


def _progress(verb: str, statement: Any) -> float | None:
    result = _at(statement, "result")
    if verb == "failed" or _at(result, "success") is False:
        return min(max(_share(_at(result, "score")) or 0, 0), FAILED_PROGRESS)
    if verb in COMPLETIONS or _at(result, "completion") is True:
        return 1.0
    share, percent = (
        _number(result, "extensions", name) for name in (f"{VIDEO}progress", CMI5_PROGRESS)
    )
    share = percent / 100 if percent is not None else share
    return share if share is not None and 0 <= share <= 1 else None


def _share(score: Any) -> float | None:
    """Returns a score as a share of its range.

    Points are preferred, since many senders leave `scaled` out or at 0.
    """
    raw, low, high, scaled = (_number(score, name) for name in ("raw", "min", "max", "scaled"))
    if raw is not None and high is not None and high > (low or 0):
        return (raw - (low or 0)) / (high - (low or 0))
    return scaled


def _rating(score: Any) -> float:
    """Converts a score to a rating from 1 to 5.

    Stars out of five keep their number, whether or not 0 is allowed.
    """
    raw, high, scaled = (_number(score, name) for name in ("raw", "max", "scaled"))
    if raw is not None and high in (None, 5) and (high or scaled is None) and 0 <= raw <= 5:
        return max(raw, 1)
    share = _share(score)
    if share is None or not 0 <= share <= 1:
        raise DeclinedError(BAD_RATING)
    return 1 + 4 * share
