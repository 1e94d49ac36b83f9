"""A course's page and a lesson's, as students see them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller
from portal.core.web import number_in
from portal.courses.access import taught_courses, visible_courses
from portal.courses.guidance import load_guidance
from portal.courses.models import Material
from portal.pages.objects import RELATED
from portal.paths.goals import goals_of
from portal.progress.completion import completion_of
from portal.progress.outline import COURSE_SUGGESTIONS, lesson_outlines
from portal.recommendations.recommendations import (
    MAX_LIMIT,
    device_facts,
    recommendation_list,
    related_to,
)


@require_safe
def course_page(request: HttpRequest, course_id: int) -> HttpResponse:
    person = caller(request)
    course = get_object_or_404(visible_courses(person), pk=course_id)
    outlines = lesson_outlines(person, list(course.lessons.defer("text")))
    limit = MAX_LIMIT if number_in(request.GET, "all") else COURSE_SUGGESTIONS
    suggestions = recommendation_list(person, limit, course, device_facts(device_in_use(request)))
    context = {
        "course": course,
        "goals": goals_of(person).filter(course=course),
        "outlines": outlines,
        "completion": completion_of(result for one in outlines for result in one.results.values()),
        "suggestions": suggestions,
        "has_more": len(suggestions.recommendations) == COURSE_SUGGESTIONS == limit,
        "notes": load_guidance([person.pk], course)[person.pk][0].pinned,
        "teaches": taught_courses(person).filter(pk=course.pk).exists(),
    }
    return render(request, "pages/course.html", context)


@require_safe
def lesson_page(request: HttpRequest, course_id: int, lesson_id: int) -> HttpResponse:
    person = caller(request)
    course = get_object_or_404(visible_courses(person), pk=course_id)
    lesson = get_object_or_404(course.lessons, pk=lesson_id)
    (outline,) = lesson_outlines(person, [lesson])
    order = list(course.lessons.only("title", "course"))
    at = order.index(lesson)
    objects = [material.object_id for material, _result in outline.of_kind(Material)]
    context = {
        "course": course,
        "outline": outline,
        "previous": order[at - 1] if at else None,
        "following": order[at + 1] if order[at + 1 :] else None,
        "related": related_to(
            person, objects, RELATED, device_facts(device_in_use(request)), course
        ),
        "teaches": taught_courses(person).filter(pk=course.pk).exists(),
    }
    return render(request, "pages/lesson.html", context)
