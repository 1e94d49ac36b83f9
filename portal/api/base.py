"""What every endpoint shares."""

from typing import Any

from django import forms
from django.utils import translation
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from portal.accounts.models import User
from portal.accounts.requests import caller, interface_language
from portal.accounts.signing_in import raise_limit_in
from portal.api.json import QuickJSONParser
from portal.catalogue.models import LearningObject
from portal.core.errors import UserError, is_disk_full
from portal.core.limits import LimitError
from portal.core.middleware import LARGEST_ID
from portal.courses.access import visible_object


class Serializer(serializers.Serializer[Any]):
    """A request's or an answer's fields."""


class IdField(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=1, max_value=LARGEST_ID, **options)


class NumberField(serializers.FloatField):
    def to_internal_value(self, data: Any) -> float:
        number = super().to_internal_value(data)
        if number != number:
            self.fail("invalid")
        return number


class Endpoint(APIView):
    """Answers in the language that the client asks for, else in the profile's."""

    parser_classes = [QuickJSONParser]
    metadata_class = None

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        asked = request.headers.get("Accept-Language", "*") != "*"
        if not asked and request.user.pk and (language := interface_language(self.person)):
            translation.activate(language)

    def handle_exception(self, exc: Exception) -> Response:
        if is_disk_full(exc):
            raise exc
        if isinstance(exc, LimitError):
            refusal = Throttled(detail=str(exc))
            refusal.wait = exc.seconds  # type: ignore[attr-defined]
            return super().handle_exception(refusal)
        is_mistake = isinstance(exc, UserError)
        return super().handle_exception(
            serializers.ValidationError(str(exc)) if is_mistake else exc
        )

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        # A client may keep an answer, and asks with its ETag whether it still holds.
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def person(self) -> User:
        return caller(self.request)

    def query(self, serializer_class: type[Serializer]) -> dict[str, Any]:
        return _checked(serializer_class(data=self.request.query_params))

    def body(self, serializer_class: type[Serializer], *, partial: bool = False) -> dict[str, Any]:
        return _checked(serializer_class(data=self.request.data, partial=partial))

    def visible_object(self, object_id: int) -> LearningObject:
        return visible_object(self.person, object_id)


def _checked(serializer: Serializer) -> dict[str, Any]:
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def check_form(form: forms.BaseForm) -> None:
    """Raises a form's errors as the API's, so that pages and the API check a thing in one way."""
    if not form.is_valid():
        raise_limit_in(form)
        problems = {name: list(map(str, own)) for name, own in form.errors.items()}
        raise serializers.ValidationError(
            {
                "non_field_errors" if name == "__all__" else name: own
                for name, own in problems.items()
            }
        )


def no_content() -> Response:
    return Response(status=204)
