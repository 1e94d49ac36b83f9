"""The endpoints for recommendations, their arguments, and the home screen."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, IdField, Serializer
from portal.api.device_query import DeviceQuery, requested_device
from portal.api.serializers import Named, Recommendation, Studied, recommendation, studied
from portal.courses.access import visible_courses
from portal.recommendations.home_page import home_of
from portal.recommendations.recommendations import (
    DEFAULT_LIMIT,
    MAX_LIMIT,
    explain,
    recommendation_list,
    related_to,
)
from portal.recommendations.shown import note_shown
from portal.search.matching import MAX_QUERY_LENGTH
from portal.search.ranking import search

WITHHELD = "How many more the list would hold, if the device could play them."


class WhyQuery(DeviceQuery):
    course = IdField(required=False, help_text="Within what this course's teachers allow.")


class RecommendationQuery(WhyQuery):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=DEFAULT_LIMIT)
    like = IdField(required=False, help_text="What is related to this object, whoever asks.")
    q = serializers.CharField(
        max_length=MAX_QUERY_LENGTH,
        required=False,
        help_text="The matches of a search, by argument.",
    )

    def validate(self, query: dict[str, Any]) -> dict[str, Any]:
        if len(query.keys() & {"like", "course", "q"}) > 1:
            raise serializers.ValidationError(_("Give only one of like, course and q."))
        return query


class Recommendations(Serializer):
    results = Recommendation(many=True)
    next = serializers.URLField(allow_null=True)
    withheld = serializers.IntegerField(help_text=WITHHELD)


class RecommendationsView(Endpoint):
    @extend_schema(parameters=[RecommendationQuery], responses=Recommendations)
    def get(self, request: Request) -> Response:
        """Lists the caller's recommendations, best first, with the arguments that ranked them."""
        person, withheld = self.person, 0
        asked: dict[str, Any] = (
            self.query(RecommendationQuery) if request.query_params else {"limit": DEFAULT_LIMIT}
        )
        device, limit = requested_device(request, asked), asked["limit"]
        if "q" in asked:
            found = search(person, asked["q"], {}, slice(limit), device).results
            results = [result.recommendation for result in found if result.recommendation]
        elif "like" in asked:
            results = related_to(person, [self.visible_object(asked["like"]).pk], limit, device)
        else:
            course = asked.get("course") and get_object_or_404(
                visible_courses(person), pk=asked["course"]
            )
            results, withheld = recommendation_list(person, limit, course, device)
            note_shown(person, results)
        return Response(
            {"results": list(map(recommendation, results)), "next": None, "withheld": withheld}
        )


class Verdict(Recommendation):
    recommended = serializers.BooleanField()


class WhyView(Endpoint):
    @extend_schema(parameters=[WhyQuery], responses=Verdict)
    def get(self, request: Request, object_id: int) -> Response:
        """Returns the arguments for and against recommending any object to the caller."""
        asked, obj = self.query(WhyQuery), self.visible_object(object_id)
        course = asked.get("course") and get_object_or_404(
            visible_courses(self.person), pk=asked["course"]
        )
        if not (found := explain(self.person, obj, course, requested_device(request, asked))):
            raise Http404
        return Response(recommendation(found) | {"recommended": found.justification.recommended})


class Shelf(Serializer):
    id = serializers.IntegerField(allow_null=True, help_text="Of its course or subject.")
    name = serializers.CharField()
    results = Recommendation(many=True)


class Note(Serializer):
    object = serializers.IntegerField()
    note = serializers.CharField()


class Home(Serializer):
    unfinished = Studied(many=True, help_text="To continue.")
    for_you = Recommendation(many=True)
    withheld = serializers.IntegerField(help_text=WITHHELD)
    courses = Shelf(many=True)
    subjects = Shelf(many=True)
    notes = Note(many=True, help_text="Teachers' notes on what they pinned.")


class HomeView(Endpoint):
    @extend_schema(parameters=[DeviceQuery], responses=Home)
    def get(self, request: Request) -> Response:
        """Returns the whole home screen. No object is on it twice."""
        home = home_of(self.person, requested_device(request, self.query(DeviceQuery)))
        note_shown(self.person, home.recommendations)
        shown = {one.object.pk for one in home.recommendations}

        def shelf(about: Any, name: str, own: list[Any]) -> dict[str, Any]:
            named = Named(about).data if about else {"id": None, "name": name}
            return named | {"results": list(map(recommendation, own))}

        return Response(
            {
                "unfinished": [studied(*pair) for pair in home.unfinished],
                "for_you": list(map(recommendation, home.for_you)),
                "withheld": home.withheld,
                "courses": [shelf(course, "", own) for course, own in home.courses],
                "subjects": [shelf(*one) for one in home.shelves],
                "notes": [
                    {"object": pk, "note": note} for pk, note in home.notes.items() if pk in shown
                ],
            }
        )
