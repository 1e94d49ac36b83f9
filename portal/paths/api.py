from math import isnan
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.api import PersonalAPIView
from portal.accounts.requests import caller
from portal.catalogue.api import ObjectSerializer, object_summary
from portal.core.web import whole_numbers
from portal.courses.access import visible_objects
from portal.paths.explorations import rate_trails, start_exploration
from portal.paths.models import Exploration
from portal.paths.routes import Route, routes_to
from portal.paths.trails import worded_trails
from recommender.evidence.batch import ANY_DEVICE
from recommender.paths.planning import Aim


class StepSerializer(ObjectSerializer):
    reason = serializers.CharField()
    caveat = serializers.CharField(allow_blank=True)

    class Meta(ObjectSerializer.Meta):
        fields = [*ObjectSerializer.Meta.fields, "reason", "caveat"]


class RouteSerializer(serializers.Serializer[Any]):
    results = StepSerializer(many=True)
    next = serializers.URLField(allow_null=True)
    seconds = serializers.IntegerField(help_text="The total, of the steps that state a length.")
    done = serializers.IntegerField(help_text="The steps that are finished or known.")


def route_summary(route: Route) -> dict[str, Any]:
    steps = [
        object_summary(leg.object) | {"reason": leg.reason, "caveat": leg.caveat}
        for leg in route.legs
    ]
    return {"results": steps, "next": None, "seconds": route.seconds, "done": len(route.done)}


class PathView(PersonalAPIView):
    @extend_schema(responses=RouteSerializer)
    def get(self, request: Request, object_id: int) -> Response:
        """What to study, in order, to reach an object. The last step is always that object."""
        obj = get_object_or_404(visible_objects(caller(request)), pk=object_id)
        (route,) = routes_to(caller(request), [Aim([obj.pk])])
        summary = route_summary(route)
        if not route.legs:
            reached = {"reason": _("You have reached it.") if route.done else "", "caveat": ""}
            summary["results"] = [object_summary(obj) | reached]
        return Response(summary)


class StopSerializer(ObjectSerializer):
    connection = serializers.CharField(allow_blank=True, help_text="To the step before.")

    class Meta(ObjectSerializer.Meta):
        fields = [*ObjectSerializer.Meta.fields, "connection"]


class TrailSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    objects = StopSerializer(many=True)


class GenerationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    generation = serializers.IntegerField()
    paths = TrailSerializer(many=True, help_text="Empty when no new path is left.")


class StartSerializer(serializers.Serializer[Any]):
    start = serializers.IntegerField(min_value=1, required=False, help_text="An object.")


class RatingsSerializer(serializers.Serializer[Any]):
    ratings = serializers.DictField(
        child=serializers.FloatField(min_value=0, max_value=5), help_text="By the path's id."
    )

    def validate_ratings(self, ratings: dict[str, float]) -> dict[int, float]:
        ids = whole_numbers(ratings)
        if len(ids) < len(ratings) or any(map(isnan, ratings.values())):
            raise serializers.ValidationError(_("Give each path's id a number from 0 to 5."))
        return dict(zip(ids, ratings.values(), strict=True))


def _generation(exploration: Exploration) -> dict[str, Any]:
    trails = exploration.trails.filter(generation=exploration.generation)
    paths = [
        {
            "id": one.trail.pk,
            "objects": [object_summary(obj) | {"connection": text} for obj, text in one.stops],
        }
        for one in worded_trails(exploration.student, trails, ANY_DEVICE)
    ]
    return {"id": exploration.pk, "generation": exploration.generation, "paths": paths}


class ExplorationsView(PersonalAPIView):
    @extend_schema(request=StartSerializer, responses={201: GenerationSerializer})
    def post(self, request: Request) -> Response:
        """Starts an exploration."""
        person, asked = caller(request), StartSerializer(data=request.data)
        asked.is_valid(raise_exception=True)
        pk = asked.validated_data.get("start")
        start = get_object_or_404(visible_objects(person), pk=pk) if pk else None
        return Response(_generation(start_exploration(person, ANY_DEVICE, start)), 201)


class ExplorationView(PersonalAPIView):
    @extend_schema(responses=GenerationSerializer)
    def get(self, request: Request, exploration_id: int) -> Response:
        """The generation that waits to be rated."""
        return Response(
            _generation(get_object_or_404(caller(request).explorations, pk=exploration_id))
        )


class RatingsView(PersonalAPIView):
    @extend_schema(request=RatingsSerializer, responses=GenerationSerializer)
    def post(self, request: Request, exploration_id: int) -> Response:
        """Rates some paths, and returns the next generation. It is safe to send again."""
        exploration = get_object_or_404(caller(request).explorations, pk=exploration_id)
        given = RatingsSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        rate_trails(exploration, given.validated_data["ratings"], ANY_DEVICE)
        return Response(_generation(exploration))
