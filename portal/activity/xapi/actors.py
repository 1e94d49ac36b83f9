"""Finds the account that a statement's actor stands for."""

from collections.abc import Collection

from django.db.models.functions import Lower
from django.utils.text import slugify

from portal.accounts.external_accounts import create_external, known_as
from portal.accounts.models import USERNAME_LENGTH, User
from portal.accounts.people import ensure_students
from portal.activity.xapi.statements import Actor
from portal.core.grouping import grouped
from portal.core.text import words


def people_for(actors: Collection[Actor]) -> dict[Actor, int]:
    """Returns the id of each actor's account, and creates those that are missing."""
    spelt = _as_registered({actor.username for actor in actors if not actor.issuer})
    ids, _created = ensure_students(set(spelt.values()))
    return {
        a: _account_holder(a).pk if a.issuer else ids[spelt[a.username]] for a in sorted(actors)
    }


def _as_registered(names: Collection[str]) -> dict[str, str]:
    """Maps each name to the username that it matches.

    As at sign-in, letter case is ignored unless that could mean several people.
    """
    people = User.objects.annotate(lower=Lower("username"))
    rows = people.filter(lower__in=[name.lower() for name in names])
    alike = grouped(rows.values_list("lower", "username"))
    found = {name: alike.get(name.lower(), []) for name in names}
    return {name: own[0] if len(own) == 1 else name for name, own in found.items()}


def _account_holder(actor: Actor) -> User:
    """Returns the account of an actor from another system.

    That is the person whom an LTI launch knows by this id, else the student of that username, else
    a new account.
    """
    if person := known_as(actor.issuer, actor.username):
        return person
    spelling = _as_registered([actor.username])[actor.username]
    student = User.objects.filter(role="student", external=None, username=spelling).first()
    if not actor.username.isdecimal():
        return student or create_external(actor.issuer, actor.username, actor.username)
    # Moodle sends its own row number, which may be another student's number on a roster.
    if student and _is_same_name(student.name, actor.name):
        return student
    host = actor.issuer.partition("://")[2].partition("/")[0] or slugify(actor.issuer)
    username = f"{actor.username}@{host}"[:USERNAME_LENGTH]
    return create_external(actor.issuer, actor.username, username, actor.name)


def _is_same_name(one: str, other: str) -> bool:
    """Tells whether two names are one person's.

    Their words may be in any order, and one may have further words, as long as two of them agree.
    """
    shorter, longer = sorted((set(words(one)), set(words(other))), key=len)
    return shorter <= longer and (len(shorter) > 1 or len(longer) == len(shorter) == 1)
