from django.urls import path

from portal.operations.views import own_data, people, site, vitals, workers

urlpatterns = [
    path("manage/people/", people.people, name="accounts"),
    path("manage/people/new/", people.new_person, name="new-account"),
    path("manage/people/<int:person_id>/", people.edit_person, name="account"),
    path("manage/courses/", site.courses, name="all-courses"),
    path("manage/settings/", site.settings_page, name="site-settings"),
    path("manage/audit/", site.audit_log, name="audit"),
    path("manage/jobs/", workers.jobs, name="jobs"),
    path("manage/groups/", workers.groups, name="groupings"),
    path("profile/data/", own_data.own_data, name="own-data"),
    path("profile/data/download/", own_data.download, name="download-data"),
    path("healthz", vitals.health, name="health"),
    path("metrics", vitals.metrics, name="metrics"),
]
