"""The endpoints for downloading one's own data, and for erasing one's account."""

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, Serializer, check_form, no_content
from portal.privacy.download import export
from portal.privacy.erasure import erase_own_account
from portal.privacy.forms import ErasureForm


class OwnDataView(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> Response:
        """Returns all that is stored about the caller, by table."""
        return Response(export(self.person))


class Erasure(Serializer):
    username = serializers.CharField(max_length=150, help_text="The caller's own, to confirm.")


class ErasureView(Endpoint):
    @extend_schema(request=Erasure, responses={204: None})
    def post(self, request: Request) -> Response:
        """Erases a student's own account, for good."""
        check_form(ErasureForm(self.person, self.body(Erasure)))
        erase_own_account(self.person)
        return no_content()
