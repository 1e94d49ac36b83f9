from django.urls import path

from portal.profiles.views import devices, profile

urlpatterns = [
    path("welcome/", profile.welcome, name="welcome"),
    path("profile/", profile.profile, name="profile"),
    path("profile/style/", profile.style, name="style"),
    path("profile/style/questions/", profile.questionnaire, name="questionnaire"),
    path("profile/devices/", devices.devices, name="devices"),
    path("profile/devices/<int:device_id>/", devices.edit_device, name="edit-device"),
]
