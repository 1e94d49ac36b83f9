from django.urls import path

from portal.search.views import library

urlpatterns = [
    path("library/", library, name="library"),
]
