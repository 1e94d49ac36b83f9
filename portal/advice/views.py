from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.requests import caller
from portal.activity.progress import standings
from portal.activity.views import note_opening
from portal.advice.debate import draw, side
from portal.advice.facets import NAMES as FACETS
from portal.advice.queue import pending_suggestions
from portal.advice.recommendations import MAX_LIMIT, explain, home_lists, recommend, related_to
from portal.advice.search import search
from portal.advice.shown import note_shown
from portal.catalogue.access import editable_objects, visible_objects
from portal.catalogue.matching import MAX_QUERY_LENGTH
from portal.catalogue.models import SUMMARY_FIELDS
from portal.courses.access import taught_courses, visible_courses
from portal.courses.decisions import approve_suggestion, reject_suggestion, undo_decision

DECISIONS = {"approve": approve_suggestion, "reject": reject_suggestion, "undo": undo_decision}
DECIDED_PER_PAGE = 20
RELATED = 4
PAGE_SIZE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    recommendations, shelves = home_lists(person)
    note_shown(person, [*recommendations, *(a for shelf in shelves for a in shelf.recommendations)])
    context = {
        "recommendations": recommendations,
        "shelves": shelves,
        "courses": visible_courses(person),
        "taught": set(taught_courses(person).values_list("pk", flat=True)),
        "has_profile": not person.preferences._state.adding,
    }
    return render(request, "advice/home.html", context)


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    query, number = request.GET.get("q", "")[:MAX_QUERY_LENGTH], request.GET.get("page", "")
    start = (max(int(number), 1) - 1) * PAGE_SIZE if number.isdecimal() and len(number) < 9 else 0
    found = search(caller(request), query, request.GET, slice(start, start + PAGE_SIZE))
    context = {
        "query": query,
        "found": found,
        "page": Paginator(range(found.total), PAGE_SIZE).get_page(number),
        "chosen": {name: request.GET[name] for name in FACETS if request.GET.get(name)},
    }
    return render(request, "advice/library.html", context)


@require_safe
def object_page(request: HttpRequest, object_id: int) -> HttpResponse:
    person = caller(request)
    objects = visible_objects(person)
    obj = get_object_or_404(objects.select_related("repository"), pk=object_id)
    if obj.text:
        note_opening(request, obj)
    context = {
        "object": obj,
        "standing": standings(person, [obj.pk]).get(obj.pk),
        "prerequisites": objects.filter(required_by__object=obj)
        .only(*SUMMARY_FIELDS)
        .order_by("pk"),
        "can_edit": editable_objects(person).filter(pk=obj.pk).exists(),
        "stars": range(1, 6),
        "related": related_to(person, [obj.pk], RELATED),
    }
    return render(request, "advice/object.html", context)


@require_safe
def why(request: HttpRequest, object_id: int, course_id: int | None = None) -> HttpResponse:
    person = caller(request)
    obj = get_object_or_404(visible_objects(person), pk=object_id)
    course = None if course_id is None else get_object_or_404(visible_courses(person), pk=course_id)
    advice = explain(person, obj, course)
    arguments = advice.arguments if advice else []
    context = {
        "object": obj,
        "course": course,
        "advice": advice,
        "side_for": side(arguments, "for"),
        "side_against": side(arguments, "against"),
        "diagram": draw(arguments),
    }
    return render(request, "advice/why.html", context)


@require_safe
def course_page(request: HttpRequest, course_id: int) -> HttpResponse:
    person = caller(request)
    course = get_object_or_404(visible_courses(person), pk=course_id)
    materials = Prefetch("materials", visible_objects(person).only(*SUMMARY_FIELDS).order_by("pk"))
    lessons = course.lessons.prefetch_related(materials)
    progress = standings(person, [obj.pk for lesson in lessons for obj in lesson.materials.all()])
    context = {
        "course": course,
        "lessons": lessons,
        "opened": progress,
        "finished": {pk for pk, standing in progress.items() if standing.finished},
        "recommendations": recommend(person, MAX_LIMIT, course),
        "teaches": taught_courses(person).filter(pk=course.pk).exists(),
    }
    return render(request, "advice/course.html", context)


@require_safe
def lesson_page(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    person = caller(request)
    course = get_object_or_404(visible_courses(person), pk=course_id)
    lesson = get_object_or_404(course.lessons, pk=lesson_id)
    materials = visible_objects(person).filter(lessons=lesson).only(*SUMMARY_FIELDS).order_by("pk")
    context = {
        "course": course,
        "lesson": lesson,
        "materials": materials,
        "related": related_to(person, [obj.pk for obj in materials], RELATED),
    }
    return render(request, "advice/lesson.html", context)


@require_safe
def queue(request: HttpRequest, course_id: int) -> HttpResponse:
    person = caller(request)
    course = get_object_or_404(taught_courses(person), pk=course_id)
    decided = course.decisions.filter(object__in=visible_objects(person)).select_related("object")
    pages = Paginator(decided.order_by("-decided_at"), DECIDED_PER_PAGE)
    context = {
        "course": course,
        "suggestions": pending_suggestions(course),
        "page": pages.get_page(request.GET.get("page")),
    }
    return render(request, "advice/queue.html", context)


@require_POST
def decide(request: HttpRequest, course_id: int, object_id: int) -> HttpResponse:
    teacher = caller(request)
    course = get_object_or_404(taught_courses(teacher), pk=course_id)
    obj = get_object_or_404(visible_objects(teacher), pk=object_id)
    action = DECISIONS.get(request.POST.get("decision", ""))
    if action is None:
        return HttpResponseBadRequest()
    action(teacher, course, obj)
    return redirect("queue", course.pk)
