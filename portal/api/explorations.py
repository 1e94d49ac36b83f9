"""The endpoints for explorations, and for an object's neighbours."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, IdField, NumberField, Serializer, no_content
from portal.api.device_query import DeviceQuery, requested_device
from portal.api.paging import list_of, whole
from portal.api.serializers import Object, object_summary
from portal.core.web import whole_numbers
from portal.paths import models
from portal.paths.connections import ConnectedObject, neighbours_of, worded_paths
from portal.paths.explorations import forget_exploration, rate_paths, start_exploration
from recommender.batch import DeviceFacts


class Stop(Object):
    connection = serializers.CharField(allow_blank=True, help_text="To the step before.")


class Trail(Serializer):
    id = serializers.IntegerField()
    objects = Stop(many=True)


class Exploration(Serializer):
    id = serializers.IntegerField()
    generation = serializers.IntegerField()


class Generation(Exploration):
    paths = Trail(many=True, help_text="Empty when no new path is left.")


class Start(Serializer):
    start = IdField(required=False, help_text="An object to set out from.")


class Ratings(Serializer):
    ratings = serializers.DictField(
        child=NumberField(min_value=0, max_value=5), help_text="By the path's id."
    )

    def validate_ratings(self, ratings: dict[str, float]) -> dict[int, float]:
        if len(ids := whole_numbers(ratings)) < len(ratings):
            raise serializers.ValidationError(_("Give each path's id a number from 0 to 5."))
        return dict(zip(ids, ratings.values(), strict=True))


def _connected_object(connected: ConnectedObject) -> dict[str, Any]:
    return object_summary(connected.object) | {"connection": connected.connection}


class Exploring(Endpoint):
    @property
    def device(self) -> DeviceFacts:
        return requested_device(self.request, self.query(DeviceQuery))

    def exploration(self, exploration_id: int) -> models.Exploration:
        return get_object_or_404(self.person.explorations, pk=exploration_id)

    def generation(self, exploration: models.Exploration, status: int = 200) -> Response:
        paths = exploration.paths.filter(generation=exploration.generation)
        worded = worded_paths(self.person, paths, self.device)
        described = [
            {"id": one.path.pk, "objects": list(map(_connected_object, one.steps))}
            for one in worded
        ]
        return Response(Exploration(exploration).data | {"paths": described}, status)


class NeighboursView(Exploring):
    @extend_schema(parameters=[DeviceQuery], responses=list_of(Stop))
    def get(self, request: Request, object_id: int) -> Response:
        """Lists what an object links to in the knowledge graph."""
        return whole(
            map(
                _connected_object,
                neighbours_of(self.person, self.visible_object(object_id), self.device),
            )
        )


class ExplorationsView(Exploring):
    @extend_schema(responses=list_of(Exploration))
    def get(self, request: Request) -> Response:
        """Lists the explorations that the caller can resume."""
        return whole(Exploration(self.person.explorations.all(), many=True).data)

    @extend_schema(parameters=[DeviceQuery], request=Start, responses={201: Generation})
    def post(self, request: Request) -> Response:
        """Starts an exploration, and returns its first generation of paths."""
        pk = self.body(Start).get("start")
        start = self.visible_object(pk) if pk else None
        return self.generation(start_exploration(self.person, self.device, start), 201)


class ExplorationView(Exploring):
    @extend_schema(parameters=[DeviceQuery], responses=Generation)
    def get(self, request: Request, exploration_id: int) -> Response:
        """Returns the generation of paths that waits to be rated."""
        return self.generation(self.exploration(exploration_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, exploration_id: int) -> Response:
        """Erases an exploration, and what it added to the caller's profile."""
        forget_exploration(self.exploration(exploration_id))
        return no_content()


class RatingsView(Exploring):
    @extend_schema(parameters=[DeviceQuery], request=Ratings, responses=Generation)
    def post(self, request: Request, exploration_id: int) -> Response:
        """Rates some paths, and returns the next generation. It is safe to send again."""
        exploration = self.exploration(exploration_id)
        rate_paths(exploration, self.body(Ratings)["ratings"], self.device)
        return self.generation(exploration)
