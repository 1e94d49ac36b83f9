from django.urls import path

from portal.recommendations.views import interests, why

urlpatterns = [
    path("objects/<int:object_id>/why/", why.why, name="why"),
    path("courses/<int:course_id>/why/<int:object_id>/", why.why, name="course-why"),
    path("profile/interests/", interests.interests, name="interests"),
]
