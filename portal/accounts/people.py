"""Finding and creating accounts."""

from collections.abc import Collection

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet
from django.utils.crypto import get_random_string

from portal.accounts.models import USERNAME_LENGTH, Role, User
from portal.core.errors import UserError
from portal.core.report import quoted

# No characters that are mistaken for one another on paper.
PASSWORD_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def active_students() -> QuerySet[User]:
    return User.objects.filter(role=Role.STUDENT, is_active=True).order_by("pk")


def person_named(username: str) -> User:
    try:
        return User.objects.select_related("profile").get(username=clean_username(username))
    except (User.DoesNotExist, ValueError):
        raise UserError(f"Nobody has the username {quoted(username)}.") from None


def clean_username(text: str) -> str:
    """The form that sign-in compares. Raises ValueError."""
    username = User.normalize_username(text).strip()
    if not 0 < len(username) <= USERNAME_LENGTH or not username.isprintable():
        raise ValueError(f"a username is 1 to {USERNAME_LENGTH} characters on one line")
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
    """Each username's id, and how many accounts had to be created, without a password."""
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


def reset_password(person: User) -> str:
    """Sets and returns a generated password, which ends the person's sessions and tokens."""
    password = "-".join(get_random_string(4, PASSWORD_ALPHABET) for _ in range(3))
    person.set_password(password)
    person.save(update_fields=["password"])
    return password
