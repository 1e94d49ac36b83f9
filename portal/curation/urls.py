from django.urls import path

from portal.curation.views import health, objects, repositories, subjects

urlpatterns = [
    path("manage/repositories/", repositories.repositories, name="repositories"),
    path("manage/repositories/new/", repositories.repository_settings, name="new-repository"),
    path(
        "manage/repositories/<int:repository_id>/", repositories.repository_page, name="repository"
    ),
    path(
        "manage/repositories/<int:repository_id>/edit/",
        repositories.repository_settings,
        name="edit-repository",
    ),
    path(
        "manage/repositories/<int:repository_id>/switch/",
        repositories.switch_repository,
        name="switch-repository",
    ),
    path("manage/repositories/runs/<int:run_id>/", repositories.run_page, name="run"),
    path(
        "manage/repositories/runs/<int:run_id>/confirm/",
        repositories.confirm_run,
        name="confirm-run",
    ),
    path("manage/health/", health.health, name="catalogue-health"),
    path("manage/subjects/", subjects.subject_page, name="subjects"),
    path("manage/subjects/<int:subject_id>/", subjects.subject_page, name="edit-subject"),
    path("manage/complete-subject/", subjects.complete_subject, name="complete-subject"),
    path("manage/resources/", objects.resources, name="resources"),
    path("manage/resources/new/", objects.new_object, name="new-object"),
    path("manage/resources/<int:object_id>/", objects.edit_object, name="edit-object"),
    path("manage/resources/<int:object_id>/captions/", objects.edit_captions, name="edit-captions"),
    path(
        "manage/resources/<int:object_id>/reports/", objects.settle_reports, name="settle-reports"
    ),
    path("manage/resources/undo/<int:change_id>/", objects.undo_tagging, name="undo-tagging"),
    path("manage/suggestions/", objects.suggestions, name="suggestions"),
    path(
        "manage/suggestions/<int:suggestion_id>/",
        objects.answer_suggestion,
        name="answer-suggestion",
    ),
]
