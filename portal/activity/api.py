from datetime import datetime, timedelta
from math import isnan
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.api import PersonalAPIView
from portal.accounts.requests import caller
from portal.activity.events import EPOCH, NewEvent, milliseconds, record_reported
from portal.activity.models import DEVICE_NAMES
from portal.courses.access import visible_objects

MAX_EVENTS = 1000
CLOCK_ERROR = timedelta(days=1)


class EventSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(help_text="Made by the client. Sending it again changes nothing.")
    object = serializers.IntegerField(min_value=1, max_value=2**31 - 1)
    time = serializers.DateTimeField()
    progress = serializers.FloatField(min_value=0, max_value=1, required=False, allow_null=True)
    rating = serializers.IntegerField(min_value=1, max_value=5, required=False, allow_null=True)
    device = serializers.ChoiceField(list(DEVICE_NAMES), required=False)

    def validate_time(self, time: datetime) -> datetime:
        if not EPOCH <= time <= timezone.now() + CLOCK_ERROR:
            raise serializers.ValidationError(_("This time is before 1970 or in the future."))
        return time

    def validate_progress(self, progress: float | None) -> float | None:
        if progress is not None and isnan(progress):
            raise serializers.ValidationError(_("A valid number is required."))
        return progress


class OutcomeSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(allow_null=True)
    status = serializers.ChoiceField(["recorded", "duplicate", "refused"])
    problems = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))


class OutcomesSerializer(serializers.Serializer[Any]):
    results = OutcomeSerializer(many=True)
    next = serializers.URLField(allow_null=True)


class EventsView(PersonalAPIView):
    @extend_schema(request=EventSerializer(many=True), responses=OutcomesSerializer)
    def post(self, request: Request) -> Response:
        """Records what the caller opened, watched or rated. Each event gets its own result."""
        person = caller(request)
        body: object = request.data
        if not isinstance(body, list) or len(body) > MAX_EVENTS:
            problem = _("Send a list of at most %(most)d events.") % {"most": MAX_EVENTS}
            raise serializers.ValidationError(problem)
        checked = [_check(item) for item in body]
        named = [event["object"] for event, _outcome in checked if event]
        visible = set(visible_objects(person).filter(pk__in=named).values_list("pk", flat=True))
        accepted = []
        for event, outcome in checked:
            if event and event["object"] in visible:
                accepted.append((_new_event(person.pk, event), outcome))
            elif event:
                outcome["problems"] = {"object": [_("There is no such object.")]}
        was_new = record_reported(person, [event for event, _outcome in accepted])
        for (_event, outcome), new in zip(accepted, was_new, strict=True):
            outcome["status"] = "recorded" if new else "duplicate"
        return Response({"results": [outcome for _event, outcome in checked], "next": None})


def _check(item: object) -> tuple[dict[str, Any], dict[str, Any]]:
    """The valid event, if it is one, and its outcome so far."""
    event = EventSerializer(data=item if isinstance(item, dict) else {})
    event.is_valid()
    uuid = (
        None
        if "id" in event.errors
        else event.fields["id"].run_validation(event.initial_data["id"])
    )
    return event.validated_data, {"id": uuid, "status": "refused", "problems": event.errors}


def _new_event(student_id: int, event: dict[str, Any]) -> NewEvent:
    return NewEvent(
        student=student_id,
        object=event["object"],
        time=milliseconds(event["time"]),
        progress=event.get("progress"),
        rating=event.get("rating"),
        device=DEVICE_NAMES.get(event.get("device", "")),
        uuid=event["id"].hex,
    )
