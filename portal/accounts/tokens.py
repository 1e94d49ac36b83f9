"""API tokens. Only a digest is stored, so a copy of the database signs nobody in."""

import secrets
from hashlib import sha256

from django.utils.translation import gettext as _
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from portal.accounts.models import Token, User

_HOLDERS = User.objects.filter(is_active=True).select_related("profile")


def issue_token(person: User) -> str:
    secret = secrets.token_hex(32)
    Token.objects.create(user=person, digest=_digest(secret))
    return secret


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return _HOLDERS.get(tokens__digest=_digest(key)), None
        except User.DoesNotExist:
            raise AuthenticationFailed(_("Invalid token.")) from None
