"""Events, positions, bookmarks and dismissals."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.activity.bookmarks import bookmark, remove_bookmark
from portal.activity.clock import milliseconds
from portal.activity.dismissals import dismiss, undo_dismissal
from portal.activity.events import NewEvent, record_reported
from portal.activity.forgetting import mark_unfinished, remove_rating
from portal.activity.models import DEVICE_NAMES
from portal.activity.models import Dismissal as StoredDismissal
from portal.activity.progress import record_progress
from portal.api.base import Endpoint, IdField, NumberField, Serializer, no_content
from portal.api.device_query import requested_device
from portal.api.paging import PageQuery, list_of, paged, whole
from portal.api.serializers import Object
from portal.catalogue.access import object_is_in
from portal.catalogue.models import LearningObject
from portal.courses.access import visible_objects

MAX_EVENTS = 1000


class Event(Serializer):
    id = serializers.UUIDField(help_text="Made by the client. Sending it again changes nothing.")
    object = IdField()
    time = serializers.DateTimeField(help_text="Before 2002 or in the future counts as now.")
    progress = NumberField(min_value=0, max_value=1, required=False, allow_null=True)
    rating = serializers.IntegerField(min_value=1, max_value=5, required=False, allow_null=True)
    device = serializers.ChoiceField(list(DEVICE_NAMES), required=False, allow_null=True)


class Outcome(Serializer):
    id = serializers.UUIDField(allow_null=True)
    status = serializers.ChoiceField(["recorded", "duplicate", "refused"])
    problems = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))


class EventsView(Endpoint):
    @extend_schema(request=Event(many=True), responses=list_of(Outcome))
    def post(self, request: Request) -> Response:
        """Records up to 1,000 events, in any order and as often as need be. Each gets a result.

        A list that would pass 10,000 new events in a day is refused whole, with status 429.
        """
        body: object = request.data
        if not isinstance(body, list) or len(body) > MAX_EVENTS:
            problem = _("Send a list of at most %(most)d events.") % {"most": MAX_EVENTS}
            raise serializers.ValidationError(problem)
        serializer = Event()
        checked = [_check(serializer, item) for item in body]
        named = [event["object"] for event, _outcome in checked if event]
        visible = set(
            visible_objects(self.person).filter(pk__in=named).values_list("pk", flat=True)
        )
        device, accepted = requested_device(request, {}).kind or None, []
        for event, outcome in checked:
            if event and event["object"] in visible:
                accepted.append((_new_event(self.person.pk, event, device), outcome))
            elif event:
                outcome["problems"] = {"object": [_("There is no such object.")]}
        was_new = record_reported(self.person, [event for event, _outcome in accepted])
        for (_event, outcome), new in zip(accepted, was_new, strict=True):
            outcome["status"] = "recorded" if new else "duplicate"
        return whole(outcome for _event, outcome in checked)


def _check(serializer: Event, item: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Validates one event. Returns its fields, or none if it is invalid, and its outcome so far."""
    event: dict[str, Any] = {}
    problems: Any = {}
    try:
        event = serializer.run_validation(item if isinstance(item, dict) else {})
    except serializers.ValidationError as error:
        problems = error.detail
    uuid = None if "id" in problems else serializer.fields["id"].run_validation(item["id"])
    return event, {"id": uuid, "status": "refused", "problems": problems}


def _new_event(student_id: int, event: dict[str, Any], device: int | None) -> NewEvent:
    return NewEvent(
        student=student_id,
        object=event["object"],
        time=milliseconds(event["time"]),
        progress=event.get("progress"),
        rating=event.get("rating"),
        device=DEVICE_NAMES.get(event.get("device", ""), device),
        uuid=event["id"].hex,
    )


class Position(Serializer):
    position = NumberField(min_value=0, max_value=1)
    covered = serializers.RegexField(
        "^[01]{100}$",
        default="0" * 100,
        help_text="A 1 for each hundredth played or read. They add up.",
    )


class PositionView(Endpoint):
    @extend_schema(request=Position, responses={204: None})
    def put(self, request: Request, object_id: int) -> Response:
        """Saves where the caller should resume an object, on any device."""
        obj, device = self.visible_object(object_id), requested_device(request, {}).kind or None
        record_progress(self.person, obj, **self.body(Position), device=device)
        return no_content()


class RatingView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, object_id: int) -> Response:
        """Takes back the caller's rating of an object."""
        remove_rating(self.person, LearningObject(pk=object_id))
        return no_content()


class FinishedView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, object_id: int) -> Response:
        """Marks an object as not finished. It stays opened."""
        mark_unfinished(self.person, LearningObject(pk=object_id))
        return no_content()


class Bookmark(Serializer):
    object = Object()
    at = serializers.DateTimeField()


class Reason(Serializer):
    reason = serializers.ChoiceField(
        StoredDismissal.Reason.values, help_text="`dead` reports its link."
    )


class Dismissal(Bookmark, Reason):
    pass


def _marked(view: Endpoint, own: Any, serializer_class: type[Serializer]) -> Response:
    rows = own.filter(object_is_in(visible_objects(view.person))).select_related("object")
    light = rows.defer("object__original", "object__text")
    return paged(view, light, lambda page: serializer_class(page, many=True).data, "-pk")


class BookmarksView(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=list_of(Bookmark))
    def get(self, request: Request) -> Response:
        """Lists the caller's bookmarks, latest first."""
        return _marked(self, self.person.bookmarks, Bookmark)


class BookmarkView(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, object_id: int) -> Response:
        """Bookmarks an object."""
        bookmark(self.person, self.visible_object(object_id))
        return no_content()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, object_id: int) -> Response:
        """Removes a bookmark."""
        remove_bookmark(self.person, LearningObject(pk=object_id))
        return no_content()


class DismissalsView(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=list_of(Dismissal))
    def get(self, request: Request) -> Response:
        """Lists the objects that the caller has dismissed, latest first."""
        return _marked(self, self.person.dismissals, Dismissal)


class DismissalView(Endpoint):
    @extend_schema(request=Reason, responses={204: None})
    def put(self, request: Request, object_id: int) -> Response:
        """Takes an object off the caller's lists. The reason steers what else is on them."""
        dismiss(self.person, self.visible_object(object_id), **self.body(Reason))
        return no_content()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, object_id: int) -> Response:
        """Undoes the dismissal of an object."""
        undo_dismissal(self.person, LearningObject(pk=object_id))
        return no_content()
