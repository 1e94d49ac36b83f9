"""Finding and creating accounts."""

from collections.abc import Collection
from functools import reduce
from operator import or_

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, PBKDF2PasswordHasher
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from portal.accounts.models import USERNAME_LENGTH, Role, User
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.core.report import quoted

# No characters that are mistaken for one another on paper.
LEGIBLE = "abcdefghjkmnpqrstuvwxyz23456789"
ROUNDS_FOR_RANDOM_PASSWORDS = 2000
"""The hashing rounds for a generated password.

Its 59 random bits need no slow hash, and a class must not wait. A first sign-in raises the cost.
"""


def active_students() -> QuerySet[User]:
    return User.objects.filter(role=Role.STUDENT, is_active=True).order_by("pk")


def person_named(username: str) -> User:
    try:
        return User.objects.select_related("profile").get(username=clean_username(username))
    except (User.DoesNotExist, ValueError):
        raise UserError(f"Nobody has the username {quoted(username)}.") from None


def named_like(text: str) -> QuerySet[User]:
    """Returns the people who have each of the words in their name or username."""
    people = User.objects.all()
    for word in text.split()[:5]:
        # SQLite ignores the case of ASCII letters only.
        forms = (Q(name__icontains=form) for form in {word, word.lower(), word.title()})
        people = people.filter(reduce(or_, forms, Q(username__icontains=word)))
    return people


def clean_username(text: str) -> str:
    """Returns the username in the form that sign-in compares.

    Raises ValueError if it is invalid.
    """
    username = User.normalize_username(text).strip()
    if not 0 < len(username) <= USERNAME_LENGTH or not username.isprintable():
        problem = _("a username is 1 to %(most)d characters on one line")
        raise ValueError(problem % {"most": USERNAME_LENGTH})
    return username


def create_person(username: str, role: str, name: str = "") -> User:
    try:
        username = clean_username(username)
    except ValueError as error:
        raise UserError(f"{quoted(username)} will not do: {error}.") from None
    person, created = User.objects.get_or_create(
        username=username,
        defaults={"role": role, "name": name[:200], "password": UNUSABLE_PASSWORD_PREFIX},
    )
    if not created:
        raise UserError(f"The username {quoted(username)} is taken.")
    return person


def ensure_students(usernames: Collection[str]) -> tuple[dict[str, int], int]:
    """Creates the missing students, without passwords.

    Returns each username's id, and how many accounts were created.
    """
    ids = User.objects.filter(username__in=usernames).values_list("username", "pk")
    known = dict(ids)
    missing = [
        User(username=username, password=UNUSABLE_PASSWORD_PREFIX)
        for username in usernames
        if username not in known
    ]
    if missing:
        User.objects.bulk_create(missing, ignore_conflicts=True)
        known = dict(ids.all())
    return known, len(missing)


def generate_password(person: User) -> str:
    """Sets a random password and returns it, without saving the person."""
    password = "-".join(get_random_string(4, LEGIBLE) for _group in range(3))
    hasher = PBKDF2PasswordHasher()
    person.password = hasher.encode(password, hasher.salt(), ROUNDS_FOR_RANDOM_PASSWORDS)
    return password


def reset_password(actor: User | None, person: User) -> str:
    """Saves and returns a new random password.

    That ends the person's sessions, tokens and lockouts.
    """
    password = generate_password(person)
    with transaction.atomic():
        person.save(update_fields=["password"])
        person.tokens.all().delete()
        audit(actor, Action.PASSWORD_RESET, person=person)
    return password


def open_account(actor: User | None, username: str, role: str, name: str) -> tuple[User, str]:
    """Creates an account, and returns it with its generated password."""
    password = generate_password(unsaved := User())
    with transaction.atomic():
        person = create_person(username, role, name)
        person.password = unsaved.password
        person.save(update_fields=["password"])
        audit(actor, Action.PERSON_CREATED, role, person)
    return person, password
