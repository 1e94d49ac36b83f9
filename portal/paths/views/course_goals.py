"""The page where a teacher sets a course's goals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from portal.accounts.requests import get_or_post
from portal.core.forms.confirming import ask_first
from portal.core.web import mistakes_as_messages, number_in
from portal.courses.requests import taught_course
from portal.paths.goal_search import chosen_goal, goal_results
from portal.paths.goals import set_goal


@get_or_post
def course_goals(request: HttpRequest, course_id: int) -> HttpResponse:
    course = taught_course(request, course_id)
    if request.method == "POST":
        with mistakes_as_messages(request):
            if "drop" in request.POST:
                dropped = course.goals.filter(pk=number_in(request.POST, "drop"))
                warning = _("Every student of the course will lose their path to this goal.")
                if page := ask_first(request, _("Remove"), warning, dropped):
                    return page
                dropped.delete()
            else:
                set_goal(course, chosen_goal(request))
        return redirect("course-goals", course.pk)
    context = {"course": course, "goals": course.goals.select_related("object", "subject")}
    return render(request, "paths/course_goals.html", context | goal_results(request))
