"""The endpoint that lets a client keep its copy of the catalogue up to date."""

from hashlib import blake2b

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, Serializer
from portal.api.paging import PageQuery, next_page, read_cursor, write_cursor
from portal.api.serializers import Object, object_summary
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.catalogue.saving import current_revision
from portal.courses.access import visible_objects
from portal.courses.policy import policy_of


class ChangesQuery(PageQuery):
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=200)


class Change(Serializer):
    id = serializers.IntegerField()
    object = Object(allow_null=True, help_text="Null if it is withdrawn, so drop it.")


class Changes(Serializer):
    results = Change(many=True)
    next = serializers.URLField(allow_null=True, help_text="Null once the copy is up to date.")
    cursor = serializers.CharField(help_text="Keep it, and send it to get later changes.")
    is_fresh_start = serializers.BooleanField(help_text="Drop the old copy before applying these.")


class ChangesView(Endpoint):
    @extend_schema(parameters=[ChangesQuery], responses=Changes)
    def get(self, request: Request) -> Response:
        """Lists the objects added, changed or withdrawn since a cursor.

        Without a cursor, it lists every object. It starts afresh if a decision or an enrolment has
        changed what the caller may see.
        """
        asked = self.query(ChangesQuery)
        limits = blake2b(repr(policy_of(self.person).limits()).encode(), digest_size=8).hexdigest()
        place = read_cursor(request, asked.get("cursor"))
        is_fresh_start = not place or place[0] != limits
        began, revision, after = (current_revision(), -1, 0) if is_fresh_start else place[1:]
        visible = visible_objects(self.person)
        later = LearningObject.objects.filter(
            Q(revision__gt=revision) | Q(pk__gt=after), revision__gte=revision
        )
        rows = list(
            later.order_by("revision", "pk").values_list("pk", "revision")[: asked["limit"] + 1]
        )
        page = rows[: asked["limit"]]
        objects = visible.only(*SUMMARY_FIELDS).in_bulk([pk for pk, _revision in page])
        # What was already hidden when the copy began was never in it.
        results = [
            {"id": pk, "object": object_summary(objects[pk]) if pk in objects else None}
            for pk, changed in page
            if pk in objects or changed > began
        ]
        after, revision = page[-1] if page else (after, revision)
        place = (limits, began, revision, after)
        return Response(
            {
                "results": results,
                "next": next_page(request, place) if len(rows) > len(page) else None,
                "cursor": write_cursor(request, place),
                "is_fresh_start": is_fresh_start,
            }
        )
