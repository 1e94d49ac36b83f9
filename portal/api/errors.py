"""The serializers that describe every error."""

from rest_framework import serializers

from portal.api.base import Serializer


class Problem(Serializer):
    code = serializers.CharField()
    detail = serializers.CharField()
    attr = serializers.CharField(allow_null=True, help_text="The field at fault.")


class Error(Serializer):
    type = serializers.CharField(help_text="validation_error, client_error or server_error.")
    errors = Problem(many=True)  # type: ignore[assignment]
