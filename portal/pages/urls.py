from django.urls import path

from portal.pages import courses, home, objects

urlpatterns = [
    path("", home.home, name="home"),
    path("objects/<int:object_id>/", objects.object_page, name="object"),
    path("courses/<int:course_id>/", courses.course_page, name="course"),
    path("courses/<int:course_id>/lessons/<int:lesson_id>/", courses.lesson_page, name="lesson"),
]
