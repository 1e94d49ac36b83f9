from django.urls import path

from portal.paths.views import course_goals, explore, goals, prerequisites

urlpatterns = [
    path("paths/goals/", goals.goals, name="goals"),
    path("paths/goals/<int:goal_id>/", goals.goal_page, name="goal"),
    path("paths/goals/to/<int:object_id>/", goals.path_to_object, name="path"),
    path("courses/<int:course_id>/goals/", course_goals.course_goals, name="course-goals"),
    path(
        "objects/<int:object_id>/prerequisites/", prerequisites.prerequisites, name="prerequisites"
    ),
    path("paths/explore/", explore.explore, name="explore"),
    path("paths/explore/around/<int:object_id>/", explore.neighbours, name="neighbours"),
    path("paths/explore/<int:exploration_id>/", explore.exploration_page, name="exploration"),
    path("paths/explore/keep/<int:path_id>/", explore.keep_path, name="keep-trail"),
]
