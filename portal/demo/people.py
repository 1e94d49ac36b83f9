"""The simulated people whom a visitor can sign in as."""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from portal.accounts.models import Role


class DemoAccount(NamedTuple):
    username: str
    role: Role
    note: str


DEMO_ACCOUNTS = (
    DemoAccount("student", Role.STUDENT, "has a history and two courses"),
    DemoAccount("estudiante", Role.STUDENT, "studies in Spanish"),
    DemoAccount("newcomer", Role.STUDENT, "has no profile and no history"),
    DemoAccount("teacher", Role.TEACHER, "teaches every course"),
    DemoAccount("admin", Role.ADMIN, "manages people, courses and repositories"),
)


def password_of(username: str) -> str:
    """Returns a demo account's password.

    It is derived from this home's random key, so every start can print it without storing it.
    """
    digits = salted_hmac("demo", username, algorithm="sha256").hexdigest()
    return "-".join(digits[at : at + 4] for at in (0, 4, 8, 12))
