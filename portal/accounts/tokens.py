"""API tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone

from portal.accounts.models import Device, ServiceToken, Token, User
from portal.core.audit import Action, audit

IDLE_LIFETIME = timedelta(days=90)
RENEWED_EVERY = timedelta(days=1)
MOST_TOKENS = 50


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


@transaction.atomic
def issue_token(person: User, name: str = "", device: Device | None = None) -> tuple[Token, str]:
    """Creates a token, and returns it with its secret.

    If the person has too many, the one unused for longest is deleted.
    """
    oldest = person.tokens.order_by("-expires_at").values_list("pk", flat=True)[MOST_TOKENS - 1 :]
    person.tokens.filter(pk__in=list(oldest)).delete()
    secret, expires_at = secrets.token_hex(32), timezone.now() + IDLE_LIFETIME
    token = person.tokens.create(
        digest=_digest(secret), name=name, device=device, expires_at=expires_at
    )
    return token, secret


def use_token(secret: str) -> Token | None:
    """Returns the valid token with this secret, or None. Using a token puts off its expiry."""
    now = timezone.now()
    tokens = Token.objects.filter(digest=_digest(secret), user__is_active=True)
    token = tokens.select_related("user__profile", "device").first()
    if token is None or token.expires_at <= now:
        return None
    if token.expires_at < now + IDLE_LIFETIME - RENEWED_EVERY:
        token.expires_at = now + IDLE_LIFETIME
        Token.objects.filter(pk=token.pk).update(expires_at=token.expires_at)
    return token


@transaction.atomic
def issue_service_token(admin: User | None, name: str) -> str:
    secret = secrets.token_hex(32)
    audit(
        admin,
        Action.CONNECTION_SAVED,
        ServiceToken.objects.create(name=name, digest=_digest(secret)),
    )
    return secret


def service_with(secret: str) -> ServiceToken | None:
    return ServiceToken.objects.filter(digest=_digest(secret)).first()


def forget_expired_tokens() -> None:
    Token.objects.filter(expires_at__lt=timezone.now()).delete()
