"""The endpoint that receives xAPI statements."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from portal.activity.xapi.saving import take_statements, tally_outcomes
from portal.api.activity import MAX_EVENTS
from portal.api.authentication import ServiceAuthentication
from portal.api.base import Endpoint

EXAMPLE = {
    "actor": {"account": {"homePage": "https://lms.example.org", "name": "1042"}},
    "verb": {"id": "http://adlnet.gov/expapi/verbs/completed"},
    "object": {"id": "https://example.org/binary-search"},
    "timestamp": "2026-03-25T14:30:00Z",
}
ANY_OBJECT = {"type": "object", "additionalProperties": {}}


class StatementsView(Endpoint):
    authentication_classes = [ServiceAuthentication]
    permission_classes = [AllowAny]

    @extend_schema(
        request={"application/json": {"type": "array", "items": ANY_OBJECT}},
        responses={200: {"type": "array", "items": {"type": "string"}}},
        examples=[OpenApiExample("A completion", [EXAMPLE], request_only=True)],
    )
    def post(self, request: Request) -> Response:
        """Takes up to 1,000 xAPI statements from a service token, and answers with their ids.

        `Ergo-Declined` counts those that made no event. Admins see why under Connections.
        """
        body: object = request.data
        return self._take(body if isinstance(body, list) else [body])

    @extend_schema(
        parameters=[OpenApiParameter("statementId", OpenApiTypes.UUID, required=True)],
        request={"application/json": ANY_OBJECT},
        responses={204: None},
        examples=[OpenApiExample("A completion", EXAMPLE, request_only=True)],
    )
    def put(self, request: Request) -> Response:
        """Takes one xAPI statement from a service token."""
        uuid = serializers.UUIDField().run_validation(request.query_params.get("statementId"))
        body: object = request.data
        response = self._take([body | {"id": str(uuid)} if isinstance(body, dict) else body])
        response.status_code, response.data = 204, None
        return response

    def _take(self, statements: list[Any]) -> Response:
        if len(statements) > MAX_EVENTS:
            raise serializers.ValidationError(
                _("Send a list of at most %(most)d events.") % {"most": MAX_EVENTS}
            )
        outcomes = take_statements(statements, is_live=True)
        tally_outcomes(self.request.auth, outcomes)  # type: ignore[arg-type]
        declined = sum(bool(outcome.cause) for outcome in outcomes)
        headers = {"X-Experience-API-Version": "1.0.3", "Ergo-Declined": str(declined)}
        return Response([str(outcome.id) for outcome in outcomes], headers=headers)
