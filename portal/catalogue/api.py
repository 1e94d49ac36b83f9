from rest_framework import serializers

from portal.catalogue.kinds import Kind
from portal.catalogue.models import LearningObject


class ObjectSerializer(serializers.ModelSerializer[LearningObject]):
    kind = serializers.ChoiceField(Kind.choices)

    class Meta:
        model = LearningObject
        fields = [
            *("id", "identifier", "title", "description", "url", "language", "kind"),
            *("format", "difficulty", "learning_time", "duration", "size"),
        ]


def object_summary(obj: LearningObject) -> dict[str, object]:
    """What `ObjectSerializer` gives. Each of its fields is a plain attribute."""
    return {name: getattr(obj, name) for name in ObjectSerializer.Meta.fields}
