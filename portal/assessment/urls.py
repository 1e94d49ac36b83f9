from django.urls import path

from portal.assessment.views import editing, taking

urlpatterns = [
    path("courses/<int:course_id>/quizzes/<int:quiz_id>/", taking.take_quiz, name="quiz"),
    path(
        "courses/<int:course_id>/quizzes/<int:quiz_id>/result/",
        taking.quiz_result,
        name="quiz-result",
    ),
    path(
        "courses/<int:course_id>/edit/<int:lesson_id>/quizzes/new/",
        editing.edit_quiz,
        name="new-quiz",
    ),
    path(
        "courses/<int:course_id>/edit/<int:lesson_id>/quizzes/<int:quiz_id>/",
        editing.edit_quiz,
        name="edit-quiz",
    ),
]
