"""The caller's profile, and what Ergo knows of them."""

from typing import Any

from django.forms import model_to_dict
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.accounts.devices import correct_device, corrected
from portal.accounts.models import Device as StoredDevice
from portal.accounts.models import DeviceKind, Role, User
from portal.activity.forgetting import forget_history
from portal.activity.progress import progress_by_object
from portal.api.base import Endpoint, IdField, NumberField, Serializer, check_form, no_content
from portal.api.device_query import DeviceQuery, declared
from portal.api.paging import PageQuery, list_of, paged, whole
from portal.api.serializers import Named, Studied, studied
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.courses.access import visible_objects, visible_subjects
from portal.profiles import questionnaire
from portal.profiles.forms import ProfileForm
from portal.profiles.saving import amend_profile, mute_subject, save_answers
from portal.recommendations.interest_timeline import interest_timeline


def _words(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(max_length=35), max_length=100, **options
    )


class Profile(Serializer):
    language = serializers.CharField(max_length=35, allow_blank=True)
    reads = _words(help_text="With any, nothing in another language is recommended.")
    level = serializers.CharField(max_length=20, allow_blank=True, help_text="A difficulty.")
    style = serializers.CharField(  # type: ignore[assignment]
        max_length=20, allow_blank=True, help_text="visual, auditory, reading or kinaesthetic."
    )
    formats = _words(help_text="Kinds of object.")
    minutes = serializers.IntegerField(allow_null=True, help_text="5, 10, 20, 30 or 60.")
    interests = serializers.ListField(child=IdField(), max_length=1000, help_text="Subjects.")
    shelves = serializers.IntegerField(help_text="From 0 to 6.")
    shelf_length = serializers.IntegerField(help_text="3, 6 or 9.")
    similarity_share = NumberField(help_text="0.1, 0.5 or 0.9.")
    is_personal = serializers.BooleanField(help_text="False turns personalisation off.")


class Me(Serializer):
    id = serializers.IntegerField()
    username = serializers.CharField()
    name = serializers.CharField()
    role = serializers.ChoiceField(Role.values)
    is_simulated = serializers.BooleanField()
    profile = Profile()


def _profile(person: User) -> dict[str, Any]:
    interests = person.interests.filter(is_muted=False).order_by("subject")
    own = model_to_dict(person.preferences, list(Profile._declared_fields))
    return own | {"interests": list(interests.values_list("subject", flat=True))}


class MeView(Endpoint):
    @extend_schema(responses=Me)
    def get(self, request: Request) -> Response:
        """Returns the account that the token belongs to."""
        account = {
            name: getattr(self.person, name) for name in Me._declared_fields if name != "profile"
        }
        return Response(account | {"profile": _profile(self.person)})


class ProfileView(Endpoint):
    @extend_schema(request=Profile, responses=Profile)
    def patch(self, request: Request) -> Response:
        """Changes the given fields of the caller's profile."""
        values = _profile(self.person) | self.body(Profile, partial=True)
        check_form(form := ProfileForm(self.person, values, wanted=values["interests"]))
        form.instance.is_personal = values["is_personal"]
        form.save()
        return Response(_profile(self.person))


class Questionnaire(Serializer):
    statements = serializers.ListField(child=serializers.CharField())
    scale = serializers.ListField(
        child=serializers.CharField(), help_text="The words for 0, 1 and 2."
    )
    scores = serializers.DictField(
        child=serializers.IntegerField(), help_text="Out of 12, once answered."
    )


class Answers(Serializer):
    answers = serializers.ListField(
        child=serializers.IntegerField(min_value=0, max_value=max(questionnaire.ANSWERS)),
        min_length=len(questionnaire.STATEMENTS),
        max_length=len(questionnaire.STATEMENTS),
    )


class QuestionnaireView(Endpoint):
    @extend_schema(responses=Questionnaire)
    def get(self, request: Request) -> Response:
        """Returns the statements about learning style, and the caller's result."""
        statements = [text for _style, text in questionnaire.STATEMENTS]
        scale, scores = list(questionnaire.ANSWERS.values()), self.person.preferences.style_scores
        return Response({"statements": statements, "scale": scale, "scores": scores})

    @extend_schema(request=Answers, responses=Questionnaire)
    def put(self, request: Request) -> Response:
        """Saves an answer to every statement, which sets the profile's `style`."""
        save_answers(self.person, self.body(Answers)["answers"])
        self.person.refresh_from_db()
        return self.get(request)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Erases the result of the questionnaire."""
        amend_profile(self.person, style_scores={}, style="")
        return no_content()


class Series(Serializer):
    subject = serializers.IntegerField(source="subject.pk", allow_null=True)
    name = serializers.CharField()
    values = serializers.ListField(child=serializers.FloatField(), help_text="Twelve weeks.")


class Interests(Serializer):
    series = Series(many=True)
    end = serializers.DateTimeField(allow_null=True, help_text="Of the last week.")
    muted = Named(many=True)


class InterestsView(Endpoint):
    @extend_schema(responses=Interests)
    def get(self, request: Request) -> Response:
        """Returns the interests that the caller's activity shows, and what they want less of."""
        timeline, muted = (
            interest_timeline(self.person),
            self.person.interests.filter(is_muted=True),
        )
        found = timeline._asdict() if timeline else {"series": [], "end": None}
        return Response(
            Interests(
                found | {"muted": [one.subject for one in muted.select_related("subject")]}
            ).data
        )


class MutedSubjectView(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, subject_id: int) -> Response:
        """Asks for less of a subject."""
        if not (subject := visible_subjects(self.person).by_id.get(subject_id)):
            raise Http404
        mute_subject(self.person, subject)
        return no_content()

    @extend_schema(responses={204: None})
    def delete(self, request: Request, subject_id: int) -> Response:
        """Takes back a request for less of a subject."""
        self.person.interests.filter(subject=subject_id, is_muted=True).delete()
        return no_content()


class HistoryView(Endpoint):
    @extend_schema(parameters=[PageQuery], responses=list_of(Studied))
    def get(self, request: Request) -> Response:
        """Lists the objects that the caller has opened, in the order of their ids."""

        def present(objects: list[LearningObject]) -> list[Any]:
            progress = progress_by_object(self.person, [obj.pk for obj in objects])
            return [studied(obj, progress.get(obj.pk)) for obj in objects]

        opened = visible_objects(self.person).filter(pk__in=self.person.events.values("object"))
        return paged(self, opened.only(*SUMMARY_FIELDS), present)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Erases the caller's whole history."""
        forget_history(self.person)
        return no_content()


class HistoryEntryView(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, object_id: int) -> Response:
        """Erases the caller's history of one object."""
        forget_history(self.person, LearningObject(pk=object_id))
        return no_content()


class Device(Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField([kind.name.lower() for kind in DeviceKind])
    software = serializers.CharField()
    unplayable = serializers.ListField(child=serializers.CharField())
    is_slow = serializers.BooleanField()


def _device(device: StoredDevice) -> dict[str, Any]:
    now = corrected(device)
    return now._asdict() | {
        "id": device.pk,
        "kind": now.kind.name.lower(),
        "software": device.software,
    }


class DevicesView(Endpoint):
    @extend_schema(responses=list_of(Device))
    def get(self, request: Request) -> Response:
        """Lists the caller's browsers and apps."""
        return whole(map(_device, self.person.devices.order_by("pk")))


class DeviceView(Endpoint):
    @extend_schema(request=DeviceQuery, responses=Device)
    def put(self, request: Request, device_id: int) -> Response:
        """Corrects a device. What is left out goes back to being detected."""
        device = get_object_or_404(self.person.devices, pk=device_id)
        correct_device(device, **declared(self.body(DeviceQuery)))
        return Response(_device(device))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, device_id: int) -> Response:
        """Forgets a device."""
        get_object_or_404(self.person.devices, pk=device_id).delete()
        return no_content()
