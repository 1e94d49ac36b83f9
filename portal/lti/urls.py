from django.urls import path

from portal.lti.views import entry, placing

urlpatterns = [
    path("lti/login/", entry.start, name="lti-start"),
    path("lti/launch/", entry.launch, name="lti-launch"),
    path("lti/finish/", entry.finish, name="lti-finish"),
    path("lti/jwks/", entry.keyset, name="lti-keyset"),
    path("lti/place/", placing.place, name="lti-place"),
]
