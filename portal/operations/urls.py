from django.urls import path

from portal.operations.views import people, site, workers

urlpatterns = [
    path("manage/people/", people.people, name="accounts"),
    path("manage/people/new/", people.new_person, name="new-account"),
    path("manage/people/<int:person_id>/", people.edit_person, name="account"),
    path("manage/courses/", site.courses, name="all-courses"),
    path("manage/settings/", site.settings_page, name="site-settings"),
    path("manage/audit/", site.audit_log, name="audit"),
    path("manage/jobs/", workers.jobs, name="jobs"),
    path("manage/groups/", workers.groups, name="groupings"),
]
