"""Authenticates API calls, and limits how often each account may call."""

from base64 import b64decode
from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from portal.accounts.models import ServiceToken, Token, User
from portal.accounts.tokens import service_with, use_token
from portal.core.errors import is_disk_full
from portal.core.limits import Limit, LimitError


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        if token := use_token(key):
            return token.user, token
        raise AuthenticationFailed(_("This token is unknown, expired or revoked."))


class ServiceAuthentication(BaseAuthentication):
    """Authenticates a service by its token.

    Most xAPI senders know only Basic authentication, so the token may be sent as its password.
    """

    def authenticate(self, request: Request) -> tuple[AnonymousUser, ServiceToken]:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "basic":
            try:
                secret = b64decode(secret).decode().rpartition(":")[2]
            except ValueError:
                secret = ""
        if service := service_with(secret.strip()):
            return AnonymousUser(), service
        raise AuthenticationFailed(_("This token is unknown, expired or revoked."))

    def authenticate_header(self, request: Request) -> str:
        return 'Basic realm="xAPI"'


class AccountThrottle(BaseThrottle):
    """Limits the calls of each account. It never counts by address, which a school may share."""

    def allow_request(self, request: Request, view: Any) -> bool:
        if request.auth is None:
            return True
        name = f"calls by {request.user.pk or f'service {request.auth.pk}'}"
        try:
            Limit(*settings.ERGO_API_RATE, cause="").spend_in_batches(name)
        except LimitError as error:
            self.seconds = error.seconds
            return False
        except OSError as error:
            if not is_disk_full(error):  # Reading goes on while the disk is full.
                raise
        return True

    def wait(self) -> int:
        return self.seconds
