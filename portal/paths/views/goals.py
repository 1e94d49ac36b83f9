"""The pages that list goals, and show the path to a goal or an object."""

from itertools import zip_longest

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller, get_or_post
from portal.core.errors import UserError
from portal.core.forms.confirming import ask_first
from portal.core.web import mistakes_as_messages, number_in
from portal.courses.access import taught_courses
from portal.courses.requests import requested_object
from portal.paths.drawing import draw_route
from portal.paths.goal_search import chosen_goal, goal_results
from portal.paths.goals import goals_of, set_goal
from portal.paths.models import Goal
from portal.paths.routes import routes_to
from portal.recommendations.goal_steps import target_of_goal
from portal.recommendations.recommendations import device_facts
from recommender.paths.planning import GoalTarget


@get_or_post
def goals(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    if "drop" in request.POST:
        dropped = person.goals.filter(pk=number_in(request.POST, "drop"))
        warning = _("Its steps will stop leading your home page. What you have studied stays.")
        if page := ask_first(request, _("Drop this goal"), warning, dropped):
            return page
        dropped.delete()
        return redirect("goals")
    if request.method == "POST":
        with mistakes_as_messages(request):
            return redirect(set_goal(person, chosen_goal(request)))
    own = list(goals_of(person))
    try:
        routes = (
            routes_to(person, list(map(target_of_goal, own)), device_facts(device_in_use(request)))
            if own
            else []
        )
    except UserError:
        routes = []  # That goal's own page says why.
    context = {"goals": list(zip_longest(own, routes))}
    return render(request, "paths/goals.html", context | goal_results(request))


def _route_page(request: HttpRequest, goal_target: GoalTarget, **context: object) -> HttpResponse:
    with mistakes_as_messages(request):
        (route,) = routes_to(caller(request), [goal_target], device_facts(device_in_use(request)))
        context |= {"route": route, "drawing": draw_route(route.steps)}
    return render(request, "paths/route.html", context)


@require_safe
def goal_page(request: HttpRequest, goal_id: int) -> HttpResponse:
    person = caller(request)
    set_by_them = Goal.objects.filter(pk=goal_id, course__in=taught_courses(person)).first()
    goal = set_by_them or get_object_or_404(goals_of(person), pk=goal_id)
    return _route_page(request, target_of_goal(goal), goal=goal, title=str(goal))


@require_safe
def path_to_object(request: HttpRequest, object_id: int) -> HttpResponse:
    obj = requested_object(request, object_id)
    return _route_page(request, GoalTarget([obj.pk]), target=obj, title=obj.title)
