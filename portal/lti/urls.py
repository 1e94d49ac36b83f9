from django.urls import path

from portal.lti.views import entry, placing
from portal.manage.views import connections

urlpatterns = [
    path("lti/login/", entry.start, name="lti-start"),
    path("lti/launch/", entry.launch, name="lti-launch"),
    path("lti/finish/", entry.finish, name="lti-finish"),
    path("lti/jwks/", entry.keyset, name="lti-keyset"),
    path("lti/place/", placing.place, name="lti-place"),
    path("manage/connections/", connections.connections, name="connections"),
    path("manage/connections/new/", connections.edit_platform, name="new-platform"),
    path("manage/connections/<int:platform_id>/", connections.edit_platform, name="platform"),
]
