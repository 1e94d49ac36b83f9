"""Adapts how drf-spectacular writes the OpenAPI document."""

from typing import Any

from django.utils.text import camel_case_to_spaces
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiResponse

from portal.api.errors import Error

ERRORS = {
    "400": "The request is not valid.",
    "401": "The token is missing, expired or revoked.",
    "404": "It does not exist, or is not open to the caller.",
    "429": "Too many calls. Wait for the seconds in Retry-After.",
}


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        """Names an operation, such as `get_recommendations`. Generated clients use that name."""
        name = camel_case_to_spaces(type(self.view).__name__.removesuffix("View"))
        return f"{self.method} {name}".lower().replace(" ", "_")

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2]]

    def _get_response_bodies(self, direction: Any = "response") -> Any:
        bodies = super()._get_response_bodies(direction)
        for status, description in ERRORS.items():
            error = OpenApiResponse(Error, description)
            bodies[status] = self._get_response_for_code(error, status, ["application/json"])  # type: ignore[no-untyped-call]
        return bodies


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "portal.api.authentication.BearerAuthentication"
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class ServiceScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = "portal.api.authentication.ServiceAuthentication"
    name = "service"
