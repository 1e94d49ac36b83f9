from django.contrib import admin
from django.contrib.auth import views as auth
from django.urls import include, path
from drf_spectacular.views import SpectacularJSONAPIView

from portal.accounts.api import MeView
from portal.accounts.views import ChangePassword
from portal.activity import views as activity
from portal.activity.api import EventsView
from portal.advice import views as advice
from portal.advice.api import RecommendationsView
from portal.advice.manage import views as manage
from portal.advice.search_api import ObjectsView
from portal.core.views import health

api = [
    path("me/", MeView.as_view(), name="me"),
    path("recommendations/", RecommendationsView.as_view(), name="recommendations"),
    path("objects/", ObjectsView.as_view(), name="objects"),
    path("events/", EventsView.as_view(), name="events"),
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
]

urlpatterns = [
    path("api/v1/", include((api, "api"))),
    path("", advice.home, name="home"),
    path("", include("portal.curation.urls")),
    path("library/", advice.library, name="library"),
    path("objects/<int:object_id>/", advice.object_page, name="object"),
    path("objects/<int:object_id>/why/", advice.why, name="why"),
    path("objects/<int:object_id>/open/", activity.open_object, name="open"),
    path("objects/<int:object_id>/react/", activity.react, name="react"),
    path("courses/<int:course_id>/", advice.course_page, name="course"),
    path("courses/<int:course_id>/why/<int:object_id>/", advice.why, name="course-why"),
    path("courses/<int:course_id>/lessons/<int:lesson_id>/", advice.lesson_page, name="lesson"),
    path("courses/<int:course_id>/queue/", advice.queue, name="queue"),
    path("courses/<int:course_id>/queue/<int:object_id>/", advice.decide, name="decide"),
    path("profile/", activity.profile, name="profile"),
    path("accounts/login/", auth.LoginView.as_view(), name="login"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", ChangePassword.as_view(), name="password"),
    path("manage/rules/", manage.rules, name="rules"),
    path("manage/rules/edit/", manage.edit_rules, name="edit-rules"),
    path("manage/rules/revert/", manage.revert_rules, name="revert-rules"),
    path("manage/accuracy/", manage.accuracy, name="accuracy"),
    path("admin/", admin.site.urls),
    path("healthz", health, name="health"),
]
