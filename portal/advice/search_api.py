from dataclasses import asdict
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from portal.accounts.api import PersonalAPIView
from portal.accounts.requests import caller
from portal.advice.recommendations import MAX_LIMIT
from portal.advice.search import search
from portal.catalogue.api import ObjectSerializer, object_summary
from portal.catalogue.kinds import Kind
from portal.catalogue.matching import MAX_QUERY_LENGTH
from portal.catalogue.vocabularies import DIFFICULTY


class SearchQuery(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH, default="", allow_blank=True)
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=20)
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)
    subject = serializers.IntegerField(min_value=1, required=False)
    kind = serializers.ChoiceField(
        [kind.value for kind in Kind if kind != Kind.OTHER], required=False
    )
    language = serializers.CharField(max_length=3, required=False)
    difficulty = serializers.ChoiceField(list(DIFFICULTY.labels), required=False)
    length = serializers.ChoiceField(["short", "medium", "long"], required=False)
    repository = serializers.IntegerField(min_value=1, required=False)


class MatchSerializer(ObjectSerializer):
    reason = serializers.CharField(allow_blank=True)

    class Meta(ObjectSerializer.Meta):
        fields = [*ObjectSerializer.Meta.fields, "reason"]


class OptionSerializer(serializers.Serializer[Any]):
    value = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField()
    is_chosen = serializers.BooleanField()


class MatchesSerializer(serializers.Serializer[Any]):
    results = MatchSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    count = serializers.IntegerField()
    facets = serializers.DictField(child=OptionSerializer(many=True))


class ObjectsView(PersonalAPIView):
    @extend_schema(parameters=[SearchQuery], responses=MatchesSerializer)
    def get(self, request: Request) -> Response:
        """Searches, with facets as filters. An exact title is first, the rest by argument."""
        query = SearchQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        end = asked["offset"] + asked["limit"]
        found = search(caller(request), asked["q"], asked, slice(asked["offset"], end))
        following = replace_query_param(request.build_absolute_uri(), "offset", end)
        return Response(
            {
                "results": [
                    object_summary(one.object) | {"reason": one.advice.reason if one.advice else ""}
                    for one in found.results
                ],
                "next": following if end < found.total else None,
                "count": found.total,
                "facets": {facet.name: list(map(asdict, facet.options)) for facet in found.facets},
            }
        )
