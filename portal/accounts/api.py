from typing import Any

from django.utils import translation
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.models import Profile, User
from portal.accounts.requests import caller, interface_language
from portal.core.errors import UserError


class PersonalAPIView(APIView):
    """Answers in the language that the client asks for, else in the profile's."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        asked = request.headers.get("Accept-Language", "*") != "*"
        if not asked and (language := interface_language(caller(request))):
            translation.activate(language)

    def handle_exception(self, exc: Exception) -> Response:
        is_mistake = isinstance(exc, UserError)
        return super().handle_exception(
            serializers.ValidationError(str(exc)) if is_mistake else exc
        )


class ProfileSerializer(serializers.ModelSerializer[Profile]):
    reads = serializers.ListField(child=serializers.CharField())
    formats = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Profile
        fields = ["language", "reads", "style", "formats", "minutes", "level"]


class MeSerializer(serializers.ModelSerializer[User]):
    profile = ProfileSerializer(source="preferences")

    class Meta:
        model = User
        fields = ["id", "username", "name", "role", "is_simulated", "profile"]


class MeView(PersonalAPIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """The account that the token belongs to."""
        return Response(MeSerializer(caller(request)).data)
