from django.urls import URLPattern, URLResolver, include, path

from portal.assessment.views import editing as quizzes
from portal.paths.views import course_goals as paths
from portal.progress import views as progress
from portal.teaching.views import courses, lessons, people, queue, rosters, students

lesson = [
    path("", lessons.edit_lesson, name="edit-lesson"),
    path("materials/", lessons.arrange_materials, name="arrange-materials"),
    path("quizzes/new/", quizzes.edit_quiz, name="new-quiz"),
    path("quizzes/<int:quiz_id>/", quizzes.edit_quiz, name="edit-quiz"),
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
    path("goals/", paths.course_goals, name="course-goals"),
    path("queue/", queue.queue, name="queue"),
    path("queue/decide/", queue.decide, name="decide"),
    path("queue/undo/", queue.undo, name="undo"),
    path("progress/", progress.progress, name="class-progress"),
    path("progress/export/", progress.export_progress, name="export-progress"),
]
urlpatterns = [
    path("objects/<int:object_id>/prerequisites/", paths.prerequisites, name="prerequisites"),
    path("courses/new/", courses.new_course, name="new-course"),
    path("courses/import/", courses.import_course, name="import-course"),
    path("courses/<int:course_id>/", include(course)),
]
