"""Ergo's routes, and a bare list view of ten stored rows through nested ModelSerializers."""

from django.db.models import QuerySet
from django.urls import path
from rest_framework.generics import ListAPIView
from rest_framework.serializers import ModelSerializer

from portal import urls
from portal.accounts.requests import caller
from portal.activity.models import Event
from portal.api.serializers import Object
from portal.catalogue.models import LearningObject


class ObjectSerializer(ModelSerializer[LearningObject]):
    class Meta:
        model = LearningObject
        fields = list(Object._declared_fields)


class RowSerializer(ModelSerializer[Event]):
    object = ObjectSerializer()

    class Meta:
        model = Event
        fields = ["object", "time", "progress"]


class BareView(ListAPIView[Event]):
    schema = None
    serializer_class = RowSerializer

    def get_queryset(self) -> QuerySet[Event]:
        return caller(self.request).events.select_related("object")[:10]


urlpatterns = [*urls.urlpatterns, path("bare/", BareView.as_view())]
