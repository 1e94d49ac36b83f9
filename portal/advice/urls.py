from django.urls import path

from portal.advice.manage import views as manage
from portal.advice.views import courses, interests, lists, objects

urlpatterns = [
    path("", lists.home, name="home"),
    path("library/", lists.library, name="library"),
    path("objects/<int:object_id>/", objects.object_page, name="object"),
    path("objects/<int:object_id>/why/", objects.why, name="why"),
    path("courses/<int:course_id>/", courses.course_page, name="course"),
    path("courses/<int:course_id>/why/<int:object_id>/", objects.why, name="course-why"),
    path("courses/<int:course_id>/lessons/<int:lesson_id>/", courses.lesson_page, name="lesson"),
    path("profile/interests/", interests.interests, name="interests"),
    path("manage/rules/", manage.rules, name="rules"),
    path("manage/rules/edit/", manage.edit_rules, name="edit-rules"),
    path("manage/rules/revert/", manage.revert_rules, name="revert-rules"),
    path("manage/accuracy/", manage.accuracy, name="accuracy"),
]
