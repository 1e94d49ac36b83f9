"""Signing up, signing in and signing out."""

import secrets
from typing import Any

from django.forms import BaseForm
from django.http import Http404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.devices import correct_device, device_with_key
from portal.accounts.models import Token, User
from portal.accounts.signing_in import PasswordChangeForm, SignInForm
from portal.accounts.tokens import issue_token
from portal.api.base import Endpoint, Serializer, check_form, no_content
from portal.api.device_query import DeviceQuery, declared
from portal.api.paging import list_of, whole
from portal.core.site import site_settings
from portal.courses.forms import SignUpForm


def _password() -> serializers.CharField:
    return serializers.CharField(max_length=1000, trim_whitespace=False)


class SignIn(DeviceQuery):
    """A username, a password and a device. What is declared holds for every call with the token."""

    username = serializers.CharField(max_length=150)
    password = _password()
    name = serializers.CharField(max_length=100, required=False, help_text="Of the device.")


class SignUp(Serializer):
    code = serializers.CharField(max_length=40, help_text="A course's.")
    name = serializers.CharField(max_length=200)
    username = serializers.CharField(max_length=150)
    password = _password()


class NewPassword(Serializer):
    password = _password()
    new_password = _password()


class DeviceToken(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField(help_text="Use puts it off, to 90 days ahead.")


class NewToken(DeviceToken):
    token = serializers.CharField(help_text="It is not shown again.")


def _issued(token: Token, secret: str) -> Response:
    return Response(
        DeviceToken(token).data | {"token": secret}, 201, headers={"Cache-Control": "no-store"}
    )


def _accept_passwords(form: BaseForm) -> None:
    """Raises a password form's errors, under the field names that the client sent."""
    names = {"password2": "password", "old_password": "password", "new_password2": "new_password"}
    for name in [name for name in form.errors if name in names]:
        form.errors[names[name]] = form.errors.pop(name)
    check_form(form)


class Public(Endpoint):
    authentication_classes = ()
    permission_classes = [AllowAny]


class SignInView(Public):
    @extend_schema(request=SignIn, responses={201: NewToken})
    def post(self, request: Request) -> Response:
        """Gives a token for one device. Ten wrong passwords stop a username for five minutes."""
        asked = self.body(SignIn)
        form = SignInForm(request._request, data=asked)
        check_form(form)
        person = form.get_user()
        User.objects.filter(pk=person.pk).update(last_login=timezone.now())
        device = device_with_key(person, secrets.token_hex(16), request.headers)
        correct_device(device, **declared(asked))
        return _issued(*issue_token(person, asked.get("name", ""), device))


class SignUpView(Public):
    @extend_schema(request=SignUp, responses={204: None})
    def post(self, request: Request) -> Response:
        """Makes a student's account in a course, unless the school has turned that off."""
        if not site_settings().allows_sign_up:
            raise Http404
        asked: dict[str, Any] = self.body(SignUp)
        form = SignUpForm(asked | dict.fromkeys(("password1", "password2"), asked["password"]))
        form.sign_up()
        _accept_passwords(form)
        return no_content()


class TokensView(Endpoint):
    @extend_schema(responses=list_of(DeviceToken))
    def get(self, request: Request) -> Response:
        """Lists the caller's tokens."""
        live = self.person.tokens.filter(expires_at__gt=timezone.now()).order_by("pk")
        return whole(DeviceToken(live, many=True).data)


class TokenView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: int) -> Response:
        """Revokes a token. Revoking the one in use is signing out."""
        get_object_or_404(self.person.tokens, pk=token_id).delete()
        return no_content()


class PasswordView(Endpoint):
    @extend_schema(request=NewPassword, responses={201: NewToken})
    def post(self, request: Request) -> Response:
        """Changes the password, which revokes every token, and gives a new one.

        Ten wrong passwords stop changes for five minutes.
        """
        asked, old = self.body(NewPassword), request.auth
        assert isinstance(old, Token)
        new = dict.fromkeys(("new_password1", "new_password2"), asked["new_password"])
        form = PasswordChangeForm(self.person, {"old_password": asked["password"], **new})
        _accept_passwords(form)
        return _issued(*issue_token(form.save(), old.name, old.device))
