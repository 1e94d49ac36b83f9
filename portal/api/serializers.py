"""What several endpoints answer with.

The functions give the same fields as the serializers, but faster.
"""

from typing import Any

from rest_framework import serializers

from portal.activity.progress import ObjectProgress
from portal.api.base import Serializer
from portal.catalogue.kinds import Kind
from portal.catalogue.models import LearningObject
from portal.recommendations.recommendations import Recommendation as Ranked
from recommender.arguments.program import Kind as RuleKind


class Object(Serializer):
    id = serializers.IntegerField()
    identifier = serializers.CharField(help_text="In its repository.")
    title = serializers.CharField()
    description = serializers.CharField()
    url = serializers.CharField()
    language = serializers.CharField()
    kind = serializers.ChoiceField(Kind.values)
    format = serializers.CharField()
    difficulty = serializers.CharField()
    learning_time = serializers.IntegerField(allow_null=True, help_text="Seconds.")
    duration = serializers.IntegerField(allow_null=True, help_text="Seconds of play.")
    size = serializers.IntegerField(allow_null=True, help_text="Bytes.")


_OBJECT_FIELDS = tuple(Object._declared_fields)


def object_summary(obj: LearningObject) -> dict[str, Any]:
    return {name: getattr(obj, name) for name in _OBJECT_FIELDS}


class Argument(Serializer):
    rule = serializers.CharField()
    kind = serializers.ChoiceField([kind.value for kind in RuleKind if kind != RuleKind.DEFINE])
    stance = serializers.ChoiceField(["for", "against"])
    strength = serializers.FloatField(help_text="From 0 to 1.")
    contribution = serializers.FloatField(help_text="Contributions sum to the score.")
    text = serializers.CharField()
    defeated = serializers.BooleanField()
    attacked_by = serializers.ListField(child=serializers.CharField(), help_text="Rules' names.")


class Recommendation(Serializer):
    object = Object()
    score = serializers.FloatField()
    reason = serializers.CharField(help_text="The argument that counted most, as one sentence.")
    arguments = Argument(many=True)


def recommendation(ranked: Ranked) -> dict[str, Any]:
    return {
        "object": object_summary(ranked.object),
        "score": ranked.score,
        "reason": ranked.reason,
        "arguments": [argument._asdict() for argument in ranked.arguments],
    }


class Progress(Serializer):
    progress = serializers.FloatField(help_text="The furthest, from 0 to 1.")
    rating = serializers.FloatField(allow_null=True, help_text="The latest.")
    finished = serializers.BooleanField()
    last_opened = serializers.DateTimeField()


class Studied(Serializer):
    object = Object()
    standing = Progress(allow_null=True, help_text="Null if it was never opened.")


def studied(obj: LearningObject, progress: ObjectProgress | None) -> dict[str, Any]:
    return {"object": object_summary(obj), "standing": progress and Progress(progress).data}


class Named(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
