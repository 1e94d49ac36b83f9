"""Links accounts to other systems, by the system's address and its own id for the person."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import IntegrityError, transaction
from django.utils.crypto import get_random_string

from portal.accounts.models import USERNAME_LENGTH, ExternalAccount, User
from portal.accounts.people import LEGIBLE


def known_as(issuer: str, subject: str) -> User | None:
    people = User.objects.filter(external__issuer=issuer.rstrip("/"), external__subject=subject)
    return people.first()


def create_external(issuer: str, subject: str, username: str, name: str = "") -> User:
    """Creates an account for someone from another system.

    It is always a new student without a password, so no other system gains a way into an account.
    """
    while User.objects.filter(username__iexact=username).exists():
        username = f"{username[: USERNAME_LENGTH - 7]}-{get_random_string(6, LEGIBLE)}"
    try:
        with transaction.atomic():
            person = User.objects.create(
                username=username, name=name[:200], password=UNUSABLE_PASSWORD_PREFIX
            )
            ExternalAccount.objects.create(user=person, issuer=issuer.rstrip("/"), subject=subject)
    except IntegrityError:
        if created_meanwhile := known_as(issuer, subject):
            return created_meanwhile
        raise
    return person
