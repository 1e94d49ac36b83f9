"""Finding objects, reading them, and downloading their files."""

from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from portal.activity.players import file_response, has_file
from portal.activity.progress import progress_by_object
from portal.api.base import Endpoint, IdField, Serializer
from portal.api.device_query import DeviceQuery, requested_device
from portal.api.paging import PageQuery, list_of, next_page, paged, read_cursor
from portal.api.serializers import Named, Object, Progress, object_summary
from portal.catalogue.kinds import Kind
from portal.catalogue.models import Subject as StoredSubject
from portal.catalogue.vocabularies import DIFFICULTY
from portal.courses.access import visible_objects, visible_subjects
from portal.search.matching import MAX_QUERY_LENGTH
from portal.search.ranking import rank_matches

RANKED = 120
"""A cursor carries the order of this many matches, which the caller's next event would change."""


class SearchQuery(PageQuery, DeviceQuery):
    q = serializers.CharField(max_length=MAX_QUERY_LENGTH, default="", allow_blank=True)
    subject = IdField(required=False)
    kind = serializers.ChoiceField(
        [kind.value for kind in Kind if kind != Kind.OTHER], required=False
    )
    language = serializers.CharField(max_length=3, required=False)
    difficulty = serializers.ChoiceField(list(DIFFICULTY.labels), required=False)
    length = serializers.ChoiceField(["short", "medium", "long"], required=False)
    repository = IdField(required=False)


class Match(Object):
    reason = serializers.CharField(allow_blank=True)


class Option(Serializer):
    value = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    count = serializers.IntegerField()
    is_chosen = serializers.BooleanField()


class Matches(Serializer):
    results = Match(many=True)
    next = serializers.URLField(allow_null=True)
    count = serializers.IntegerField()
    facets = serializers.DictField(child=Option(many=True))


class ObjectsView(Endpoint):
    @extend_schema(parameters=[SearchQuery], responses=Matches)
    def get(self, request: Request) -> Response:
        """Searches the library, with facets as filters.

        The first 120 matches are ranked by their arguments, and the rest follow in the order of
        their ids.
        """
        asked = self.query(SearchQuery)
        ranking = rank_matches(self.person, asked["q"], asked, requested_device(request, asked))
        place = read_cursor(request, asked.get("cursor"))
        head, passed, after = place or (ranking.ordered[:RANKED].tolist(), 0, 0)
        ahead = ranking.still_to_come(head, passed, after, asked["limit"] + 1)
        page, following = ahead[: asked["limit"]], None
        if len(ahead) > len(page):
            is_in_head = page[-1] in head
            place = (
                (head, head.index(page[-1]) + 1, 0) if is_in_head else (head, len(head), page[-1])
            )
            following = next_page(request, place)
        found = ranking.results(page)
        return Response(
            {
                "results": [
                    object_summary(one.object)
                    | {"reason": one.recommendation.reason if one.recommendation else ""}
                    for one in found.results
                ],
                "next": following,
                "count": found.total,
                "facets": {facet.name: list(map(asdict, facet.options)) for facet in found.facets},
            }
        )


class Download(Serializer):
    url = serializers.URLField()
    size = serializers.IntegerField(help_text="Bytes.")
    sha256 = serializers.CharField()


class Caption(Serializer):
    language = serializers.CharField()
    text = serializers.CharField(help_text="WebVTT.")


class ObjectDetail(Object):
    text = serializers.CharField(help_text="A hosted lesson, in Markdown.")
    authors = serializers.ListField(child=serializers.CharField())
    licence = serializers.CharField()
    subjects = Named(many=True)
    requires = Named(many=True)
    download = Download(allow_null=True)
    captions = Caption(many=True)
    standing = Progress(allow_null=True)
    position = serializers.FloatField(help_text="Where to resume, from 0 to 1.")
    is_bookmarked = serializers.BooleanField()


class ObjectView(Endpoint):
    @extend_schema(responses=ObjectDetail)
    def get(self, request: Request, object_id: int) -> Response:
        """Returns all that it takes to study an object. Reading this records no event."""
        person, obj = self.person, self.visible_object(object_id)
        address = request.build_absolute_uri(reverse("api:file", args=[obj.pk]))
        required = visible_objects(person).filter(required_by__object=obj).only("title").distinct()
        details: dict[str, Any] = {
            **{name: getattr(obj, name) for name in ("text", "authors", "licence")},
            "subjects": obj.subjects.all(),
            "requires": required.order_by("pk"),
            "download": {"url": address, "size": obj.file.size, "sha256": obj.checksum}
            if has_file(obj)
            else None,
            "captions": obj.captions.all(),
            "standing": progress_by_object(person, [obj.pk]).get(obj.pk),
            "position": person.positions.filter(object=obj).values_list("share", flat=True).first()
            or 0,
            "is_bookmarked": person.bookmarks.filter(object=obj).exists(),
        }
        return Response(ObjectDetail(object_summary(obj) | details).data)


class AnyMediaType(DefaultContentNegotiation):
    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class FileView(Endpoint):
    content_negotiation_class = AnyMediaType

    @extend_schema(
        parameters=[OpenApiParameter("Range", str, "header", description="Such as bytes=1000-.")],
        responses={
            **{
                (status, "application/octet-stream", "*/*"): OpenApiTypes.BINARY
                for status in (200, 206)
            },
            416: None,
        },
    )
    def get(self, request: Request, object_id: int) -> HttpResponse:
        """Downloads an uploaded file, whole or in part.

        `Repr-Digest` has the checksum of the whole.
        """
        return file_response(request._request, self.visible_object(object_id))


class Subject(Named):
    parent = serializers.IntegerField(source="parent_id", allow_null=True)  # type: ignore[assignment]


class SubjectsView(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=list_of(Subject))
    def get(self, request: Request) -> Response:
        """Lists the subjects that have an object which the caller may see."""
        subjects = StoredSubject.objects.filter(pk__in=visible_subjects(self.person).by_id)
        return paged(self, subjects, lambda page: Subject(page, many=True).data)
