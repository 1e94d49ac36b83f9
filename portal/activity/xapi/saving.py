"""Turns statements into events, once each, and takes back those that are voided."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from portal.accounts.models import ServiceToken
from portal.activity.clock import corrected_times, current_time, plausible_times
from portal.activity.events import NewEvent, save_events
from portal.activity.forgotten import ErasedNames, ForgottenHistory
from portal.activity.models import Declined, Event, Statement
from portal.activity.xapi.actors import people_for
from portal.activity.xapi.statements import (
    DeclinedError,
    ParsedStatement,
    identity,
    read_statement,
    voided_by,
)
from portal.catalogue.duplicates import url_key
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.jobs import request_rebuild

UNKNOWN = gettext_noop("no object has this id or link")
SHARED = gettext_noop("several objects have this id or link")
MOST_TALLIED = 500


class Outcome(NamedTuple):
    id: UUID
    result: str
    """new, known, forgotten, voiding or declined."""
    cause: str = ""
    detail: str = ""
    is_undated: bool = False
    """True if the statement states no time, or none that is plausible."""


@transaction.atomic
def take_statements(
    statements: Sequence[Any], repository: str | None = None, *, is_live: bool = False
) -> list[Outcome]:
    """Saves statements as events, and returns the outcome of each.

    One that is sent live with neither an id nor a time is new, however like an earlier one.
    """
    outcomes: list[Outcome] = []
    read: dict[int, ParsedStatement] = {}
    voided = []
    for at, statement in enumerate(statements):
        outcomes.append(Outcome(identity(statement), "voiding"))
        try:
            if target := voided_by(statement):
                voided.append(target)
            else:
                read[at] = read_statement(statement)
                if is_live and read[at].time is None and "id" not in statement:
                    outcomes[at] = Outcome(uuid4(), "")
        except DeclinedError as error:
            outcomes[at] = Outcome(outcomes[at].id, "declined", error.cause, error.detail)
    _void(voided)
    _save(read, outcomes, repository)
    return outcomes


def _save(
    read: dict[int, ParsedStatement], outcomes: list[Outcome], repository: str | None
) -> None:
    objects = _objects({parsed.activity for parsed in read.values()}, repository)
    stored = Statement.objects.filter(pk__in=[outcomes[at].id for at in read])
    seen, plausible = set(stored.values_list("pk", flat=True)), plausible_times()
    fresh: dict[int, ParsedStatement] = {}
    for at, parsed in read.items():
        uuid, found = outcomes[at].id, objects[parsed.activity]
        if uuid in seen:
            outcomes[at] = Outcome(uuid, "known")
        elif len(found) == 1:
            is_undated = parsed.time is None or parsed.time not in plausible
            outcomes[at], fresh[at] = Outcome(uuid, "new", is_undated=is_undated), parsed
            seen.add(uuid)
        else:
            outcomes[at] = Outcome(uuid, "declined", SHARED if found else UNKNOWN, parsed.activity)
    rows = _rows(fresh, objects)
    for at in fresh.keys() - rows.keys():
        outcomes[at] = Outcome(outcomes[at].id, "forgotten")
    for at, row in rows.items():
        row.id = outcomes[at].id
    Statement.objects.bulk_create(rows.values(), ignore_conflicts=True)
    save_events(list(map(_event, rows.values())))


def _rows(fresh: dict[int, ParsedStatement], objects: dict[str, list[int]]) -> dict[int, Statement]:
    """Builds the statements' rows, without ids.

    It leaves out those from before an erasure, or from a history that was forgotten.
    """
    now, erased = current_time(), ErasedNames()
    stated = [now if parsed.time is None else parsed.time for parsed in fresh.values()]
    times = dict(zip(fresh, corrected_times(stated), strict=True))
    kept = {
        at: parsed
        for at, parsed in fresh.items()
        if erased.is_later(times[at], erased.erased_at(parsed.actor.username, parsed.actor.issuer))
    }
    people = people_for({parsed.actor for parsed in kept.values()})
    forgotten = ForgottenHistory(set(people.values()))
    return {
        at: Statement(
            student_id=people[parsed.actor],
            object_id=objects[parsed.activity][0],
            time=times[at],
            progress=parsed.progress,
            rating=parsed.rating,
        )
        for at, parsed in kept.items()
        if not forgotten.covers(people[parsed.actor], objects[parsed.activity][0], times[at])
    }


def _event(row: Any) -> NewEvent:
    return NewEvent(row.student_id, row.object_id, row.time, row.progress, row.rating)


def _objects(activities: Collection[str], repository: str | None) -> dict[str, list[int]]:
    """Finds each activity's objects by identifier, else by link, else by link less its fragment."""
    objects = LearningObject.objects.filter(
        **{"repository__name": repository} if repository else {}
    )
    links = {name: (_link_key(name), _link_key(name.partition("#")[0])) for name in activities}
    keys = {key for own in links.values() for key in own if key}
    rows = objects.filter(Q(identifier__in=activities) | Q(url_key__in=keys))
    fields = ("pk", "copy_of", "identifier", "url_key", "is_withdrawn", "repository__is_enabled")
    named = grouped(
        (name, row)
        for row in rows.values_list(*fields, named=True)
        for name in filter(None, (row.identifier, row.url_key))
    )
    return {
        name: _meant(next(filter(None, (named.get(key) for key in (name, *links[name]))), []))
        for name in activities
    }


def _meant(rows: Sequence[Any]) -> list[int]:
    """Returns the ids of the objects that an activity may mean, among the rows that match it.

    Of objects with one link, it keeps those still on offer. Of several copies, it keeps the
    canonical.
    """
    if len({row.url_key or row.pk for row in rows}) == 1:
        rows = [row for row in rows if row.repository__is_enabled and not row.is_withdrawn] or rows
    return [rows[0].pk] if len(rows) == 1 else sorted({row.copy_of or row.pk for row in rows})


def _link_key(text: str) -> str:
    try:
        return url_key(text) if text.lower().startswith(("http://", "https://")) else ""
    except ValueError:
        return ""


def _void(ids: Collection[UUID]) -> None:
    """Voids the statements, and deletes their events.

    A bare row stays, in case the statement has yet to arrive or is sent again.
    """
    taken = list(Statement.objects.filter(pk__in=ids).exclude(student=None))
    Statement.objects.filter(pk__in=ids).delete()
    Statement.objects.bulk_create((Statement(id=uuid) for uuid in ids), ignore_conflicts=True)
    for row in taken:
        # Statements of one instant share an event, which the others then make again.
        instant = {"student": row.student_id, "object": row.object_id, "time": row.time}
        Event.objects.filter(**instant).delete()
        save_events(list(map(_event, Statement.objects.filter(**instant))))
    if taken:
        request_rebuild()


@transaction.atomic
def tally_outcomes(service: ServiceToken, outcomes: Sequence[Outcome]) -> None:
    """Adds the outcomes to a service's counts of taken and declined statements, for admins."""
    taken = sum(outcome.result == "new" for outcome in outcomes)
    own = ServiceToken.objects.filter(pk=service.pk)
    own.update(taken=F("taken") + taken, used_at=timezone.now())
    tallies = Declined.objects.filter(service=service)
    for (cause, detail), count in Counter(one[2:4] for one in outcomes if one.cause).items():
        same = tallies.filter(cause=cause, detail=detail[:300])
        if not same.exists() and tallies.count() >= MOST_TALLIED:
            same, detail = tallies.filter(cause=cause, detail="…"), "…"
        if not same.update(count=F("count") + count):
            tallies.create(service=service, cause=cause, detail=detail[:300], count=count)
