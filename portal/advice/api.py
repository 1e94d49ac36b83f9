from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.api import PersonalAPIView
from portal.accounts.requests import caller
from portal.activity.models import DEVICE_NAMES
from portal.advice.recommendations import (
    DEFAULT_LIMIT,
    MAX_LIMIT,
    Recommendation,
    recommend,
    related_to,
)
from portal.advice.search import search
from portal.advice.shown import note_shown
from portal.catalogue.api import ObjectSerializer, object_summary
from portal.catalogue.matching import MAX_QUERY_LENGTH
from portal.courses.access import visible_courses, visible_objects
from recommender.arguments.program import Kind
from recommender.evidence.batch import Equipment


class RecommendationQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=DEFAULT_LIMIT)
    course = serializers.IntegerField(
        min_value=1, required=False, help_text="What this course's teachers allow."
    )
    like = serializers.IntegerField(
        min_value=1, required=False, help_text="What is related to this object, whoever asks."
    )
    q = serializers.CharField(
        max_length=MAX_QUERY_LENGTH,
        required=False,
        help_text="The matches of a search, by argument.",
    )
    device = serializers.ChoiceField(
        list(DEVICE_NAMES), required=False, help_text="By default, that of the caller's last event."
    )

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        if len(query.keys() & {"like", "course", "q"}) > 1:
            raise serializers.ValidationError(_("Give only one of like, course and q."))
        return query


class ArgumentSerializer(serializers.Serializer[Any]):
    rule = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in Kind if kind != Kind.DEFINE])
    stance = serializers.ChoiceField(["for", "against"])
    strength = serializers.FloatField(min_value=0, max_value=1)
    contribution = serializers.FloatField(help_text="Contributions sum to the score.")
    text = serializers.CharField()
    defeated = serializers.BooleanField()
    attacked_by = serializers.ListField(child=serializers.CharField(), help_text="Rules' names.")


class RecommendationSerializer(serializers.Serializer[Any]):
    object = ObjectSerializer()
    score = serializers.FloatField()
    reason = serializers.CharField(help_text="The argument that counted most, as one sentence.")
    arguments = ArgumentSerializer(many=True)


class RecommendationListSerializer(serializers.Serializer[Any]):
    results = RecommendationSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class RecommendationsView(PersonalAPIView):
    @extend_schema(parameters=[RecommendationQuery], responses=RecommendationListSerializer)
    def get(self, request: Request) -> Response:
        """The caller's list, best first, with the arguments that ranked it."""
        person = caller(request)
        query = RecommendationQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        asked = query.validated_data
        device = Equipment(DEVICE_NAMES.get(asked.get("device"), 0))
        if "q" in asked:
            found = search(person, asked["q"], {}, slice(asked["limit"])).results
            results = [result.advice for result in found if result.advice]
        elif "like" in asked:
            obj = get_object_or_404(visible_objects(person), pk=asked["like"])
            results = related_to(person, [obj.pk], asked["limit"])
        else:
            course = asked.get("course") and get_object_or_404(
                visible_courses(person), pk=asked["course"]
            )
            results = recommend(person, asked["limit"], course, device)
            note_shown(person, results)
        return Response({"results": list(map(_result, results)), "next": None})


def _result(advice: Recommendation) -> dict[str, object]:
    """What `RecommendationSerializer` describes, at a tenth of the cost of running it."""
    return {
        "object": object_summary(advice.object),
        "score": advice.score,
        "reason": advice.reason,
        "arguments": [argument._asdict() for argument in advice.arguments],
    }
