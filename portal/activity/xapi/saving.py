"""Turns statements into events, once each, and takes back those that are voided."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_noop

from portal.accounts.external import create_external, known_as
from portal.accounts.models import ServiceToken, User
from portal.accounts.people import ensure_students
from portal.activity.events import NewEvent, milliseconds, save_events
from portal.activity.models import Declined, Event, Statement
from portal.activity.xapi.statements import (
    Actor,
    DeclinedError,
    Said,
    identity,
    read_statement,
    voided_by,
)
from portal.catalogue.copies import url_key
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.jobs import request_rebuild

UNKNOWN = gettext_noop("no object has this id or link")
SHARED = gettext_noop("several objects have this id or link")
MOST_TALLIED = 500


class Outcome(NamedTuple):
    id: UUID
    result: str
    """new, known, voiding or declined."""
    cause: str = ""
    detail: str = ""
    is_undated: bool = False


@transaction.atomic
def take_statements(
    statements: Sequence[Any], repository: str | None = None, *, is_live: bool = False
) -> list[Outcome]:
    """One that is live and has neither an id nor a time is new, however like an earlier one."""
    outcomes: list[Outcome] = []
    read: dict[int, Said] = {}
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


def _save(read: dict[int, Said], outcomes: list[Outcome], repository: str | None) -> None:
    objects = _objects({said.activity for said in read.values()}, repository)
    stored = Statement.objects.filter(pk__in=[outcomes[at].id for at in read])
    seen, now = set(stored.values_list("pk", flat=True)), milliseconds(timezone.now())
    fresh: dict[UUID, Said] = {}
    for at, said in read.items():
        uuid, found = outcomes[at].id, objects[said.activity]
        if uuid in seen or uuid in fresh:
            outcomes[at] = Outcome(uuid, "known")
        elif len(found) == 1:
            outcomes[at], fresh[uuid] = Outcome(uuid, "new", is_undated=said.time is None), said
        else:
            outcomes[at] = Outcome(uuid, "declined", SHARED if found else UNKNOWN, said.activity)
    people = _people({said.actor for said in fresh.values()})
    rows = [
        Statement(
            id=uuid,
            student_id=people[said.actor],
            object_id=objects[said.activity][0],
            time=now if said.time is None else said.time,
            progress=said.progress,
            rating=said.rating,
        )
        for uuid, said in fresh.items()
    ]
    Statement.objects.bulk_create(rows, ignore_conflicts=True)
    save_events(list(map(_event, rows)))


def _event(row: Any) -> NewEvent:
    return NewEvent(row.student_id, row.object_id, row.time, row.progress, row.rating)


def _objects(activities: Collection[str], repository: str | None) -> dict[str, list[int]]:
    """By identifier, else by link, else by the link without its fragment."""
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
    """Of objects with one link, those still on offer. Of several copies, the first."""
    if len({row.url_key or row.pk for row in rows}) == 1:
        rows = [row for row in rows if row.repository__is_enabled and not row.is_withdrawn] or rows
    return [rows[0].pk] if len(rows) == 1 else sorted({row.copy_of or row.pk for row in rows})


def _link_key(text: str) -> str:
    try:
        return url_key(text) if text.lower().startswith(("http://", "https://")) else ""
    except ValueError:
        return ""


def _people(actors: Collection[Actor]) -> dict[Actor, int]:
    spelt = _as_registered({actor.username for actor in actors if not actor.issuer})
    ids, _created = ensure_students(set(spelt.values()))
    return {
        a: _account_holder(a).pk if a.issuer else ids[spelt[a.username]] for a in sorted(actors)
    }


def _as_registered(names: Collection[str]) -> dict[str, str]:
    """In any letter case, as at sign-in, unless that could mean several people."""
    people = User.objects.annotate(lower=Lower("username"))
    rows = people.filter(lower__in=[name.lower() for name in names])
    alike = grouped(rows.values_list("lower", "username"))
    found = {name: alike.get(name.lower(), []) for name in names}
    return {name: own[0] if len(own) == 1 else name for name, own in found.items()}


def _account_holder(actor: Actor) -> User:
    """Whom an LTI launch knows by it, else the student of that username, else someone new."""
    local = User.objects.filter(role="student", external=None)
    return (
        known_as(actor.issuer, actor.username)
        or local.filter(username=actor.username).first()
        or local.filter(username=_as_registered([actor.username])[actor.username]).first()
        or create_external(actor.issuer, actor.username, actor.username)
    )


def _void(ids: Collection[UUID]) -> None:
    """A bare row stays, in case the statement has yet to arrive or is sent again."""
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
    """For the admins' page."""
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
