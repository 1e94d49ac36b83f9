from django.contrib.auth import views as auth
from django.urls import include, path

from portal.accounts.views import ChangePassword
from portal.core import problems
from portal.core.forms.expired import page_not_found
from portal.courses.views.joining import join

urlpatterns = [
    path("api/v1/", include("portal.api.urls")),
    path("", include("portal.recommendations.urls")),
    path("", include("portal.activity.urls")),
    path("", include("portal.paths.urls")),
    path("", include("portal.teaching.urls")),
    path("", include("portal.curation.urls")),
    path("", include("portal.operations.urls")),
    path("", include("portal.lti.urls")),
    path("join/", join, name="join"),
    path("accounts/logout/", auth.LogoutView.as_view(), name="logout"),
    path("accounts/password/", ChangePassword.as_view(), name="password"),
]

handler400 = problems.bad_request
handler404 = page_not_found
handler500 = problems.server_error
