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
