from django.urls import path

from portal.courses.views import join

urlpatterns = [
    path("join/", join, name="join"),
]
