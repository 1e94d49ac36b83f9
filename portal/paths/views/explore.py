"""The pages for exploring, and for an object's neighbours."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller, get_or_post
from portal.core.forms.confirming import ask_first
from portal.core.web import go_back, mistakes_as_messages, number_in
from portal.courses.requests import requested_object
from portal.paths.connections import neighbours_of, worded_paths
from portal.paths.drawing import draw_neighbours
from portal.paths.explorations import forget_exploration, rate_paths, start_exploration
from portal.paths.goals import set_goal
from portal.paths.models import ExplorationPath
from portal.recommendations.recommendations import device_facts
from portal.search.picker import picker_results
from recommender.history import GOOD_RATING

RATINGS = "012345"
FAVOURITES = 6


@get_or_post
def explore(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    if "forget" in request.POST:
        warning = _("This exploration will be erased for good, and stop shaping your lists.")
        if page := ask_first(request, _("Forget"), warning):
            return page
        for exploration in person.explorations.filter(pk=number_in(request.POST, "forget")):
            forget_exploration(exploration)
        return redirect("explore")
    if request.method == "POST":
        start = number_in(request.POST, "start")
        obj = requested_object(request, start) if start else None
        with mistakes_as_messages(request):
            return redirect(start_exploration(person, device_facts(device_in_use(request)), obj))
        return go_back(request, reverse("explore"))
    context = {"explorations": person.explorations.all()}
    return render(request, "paths/explore.html", context | picker_results(request))


@require_safe
def neighbours(request: HttpRequest, object_id: int) -> HttpResponse:
    obj = requested_object(request, object_id)
    connected = neighbours_of(caller(request), obj, device_facts(device_in_use(request)))
    drawing = draw_neighbours(obj, [neighbour.object for neighbour in connected])
    return render(
        request,
        "paths/neighbours.html",
        {"object": obj, "neighbours": connected, "drawing": drawing},
    )


@get_or_post
def exploration_page(request: HttpRequest, exploration_id: int) -> HttpResponse:
    person, device = caller(request), device_facts(device_in_use(request))
    exploration = get_object_or_404(person.explorations, pk=exploration_id)
    if request.method == "POST":
        given = {
            pk: request.POST.get(f"path-{pk}")
            for pk in exploration.paths.values_list("pk", flat=True)
        }
        with mistakes_as_messages(request):
            ratings = {pk: int(text) for pk, text in given.items() if text in tuple(RATINGS)}
            rate_paths(exploration, ratings, device)
        return redirect(exploration)
    liked = exploration.paths.filter(rating__gte=GOOD_RATING).order_by("-rating", "-pk")
    current = exploration.paths.filter(generation=exploration.generation)
    worded = worded_paths(person, [*current, *liked[:FAVOURITES]], device)
    context = {
        "exploration": exploration,
        "current": [one for one in worded if one.path.generation == exploration.generation],
        "liked": [one for one in worded if one.path.generation < exploration.generation],
        "ratings": RATINGS,
    }
    return render(request, "paths/exploration.html", context)


@require_POST
def keep_path(request: HttpRequest, path_id: int) -> HttpResponse:
    """Keeps an exploration's path as a goal: its last step, by way of the other three."""
    person = caller(request)
    path = get_object_or_404(ExplorationPath, pk=path_id, exploration__student=person)
    *via, last = path.object_ids
    with mistakes_as_messages(request):
        goal = set_goal(person, requested_object(request, last), via)
        if "HX-Request" in request.headers:
            return render(request, "paths/kept.html", {"goal": goal, "path": path})
        messages.success(request, _("The path is now one of your goals."))
    return redirect(path.exploration)
