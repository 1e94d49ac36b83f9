from django.urls import include, path

from portal.core import problems
from portal.core.forms.expired import page_not_found

urlpatterns = [
    path("api/v1/", include("portal.api.urls")),
    path("manage/", include("portal.manage.urls")),
    path("", include("portal.pages.urls")),
    path("", include("portal.accounts.urls")),
    path("", include("portal.activity.urls")),
    path("", include("portal.assessment.urls")),
    path("", include("portal.courses.urls")),
    path("", include("portal.lti.urls")),
    path("", include("portal.monitoring.urls")),
    path("", include("portal.paths.urls")),
    path("", include("portal.privacy.urls")),
    path("", include("portal.profiles.urls")),
    path("", include("portal.progress.urls")),
    path("", include("portal.recommendations.urls")),
    path("", include("portal.search.urls")),
    path("", include("portal.teaching.urls")),
]

handler400 = problems.bad_request
handler404 = page_not_found
handler500 = problems.server_error
