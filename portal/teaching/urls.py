from django.urls import URLPattern, URLResolver, include, path

from portal.teaching.views import courses, lessons, people, queue, rosters, students

lesson = [
    path("", lessons.edit_lesson, name="edit-lesson"),
    path("materials/", lessons.arrange_materials, name="arrange-materials"),
]
course: list[URLPattern | URLResolver] = [
    path("settings/", courses.course_settings, name="course-settings"),
    path("settings/change/", courses.change_course, name="change-course"),
    path("edit/", lessons.lessons, name="lessons"),
    path("edit/<int:lesson_id>/", include(lesson)),
    path("people/", people.people, name="people"),
    path("people/students/", people.change_students, name="change-students"),
    path("people/membership/", people.change_membership, name="change-membership"),
    path("people/roster/", rosters.roster, name="roster"),
    path("people/<int:student_id>/", students.view_as, name="view-as"),
    path("people/<int:student_id>/why/<int:object_id>/", students.why_not, name="why-not"),
    path("queue/", queue.queue, name="queue"),
    path("queue/decide/", queue.decide, name="decide"),
    path("queue/undo/", queue.undo, name="undo"),
]
urlpatterns = [
    path("courses/new/", courses.new_course, name="new-course"),
    path("courses/import/", courses.import_course, name="import-course"),
    path("courses/<int:course_id>/", include(course)),
]
