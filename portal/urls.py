from django.contrib.auth import views as auth
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView

from portal.accounts.api import MeView
from portal.accounts.views import ChangePassword
from portal.activity.api import EventsView
from portal.advice.api import RecommendationsView
from portal.advice.search_api import ObjectsView
from portal.core.views import health
from portal.courses.views import join
from portal.paths import api as paths

api = [
    path("me/", MeView.as_view(), name="me"),
    path("recommendations/", RecommendationsView.as_view(), name="recommendations"),
    path("objects/", ObjectsView.as_view(), name="objects"),
    path("events/", EventsView.as_view(), name="events"),
    path("objects/<int:object_id>/path/", paths.PathView.as_view(), name="path"),
    path("explorations/", paths.ExplorationsView.as_view(), name="explorations"),
    path("explorations/<int:exploration_id>/", paths.ExplorationView.as_view(), name="exploration"),
    path("explorations/<int:exploration_id>/ratings/", paths.RatingsView.as_view(), name="ratings"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("", include("portal.advice.urls")),
    path("", include("portal.activity.urls")),
    path("", include("portal.paths.urls")),
    path("", include("portal.teaching.urls")),
    path("", include("portal.curation.urls")),
    path("", include("portal.operations.urls")),
    path("join/", join, name="join"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", ChangePassword.as_view(), name="password"),
    path("healthz", health, name="health"),
]
