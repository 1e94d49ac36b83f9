from django.urls import path

from portal.privacy import views

urlpatterns = [
    path("profile/data/", views.own_data, name="own-data"),
    path("profile/data/download/", views.download, name="download-data"),
]
