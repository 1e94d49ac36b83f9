from django.urls import path

from portal.progress import views

urlpatterns = [
    path("courses/<int:course_id>/progress/", views.progress, name="class-progress"),
    path("courses/<int:course_id>/progress/export/", views.export_progress, name="export-progress"),
]
