"""The page that shows all the arguments about one object."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from portal.accounts.devices import device_in_use
from portal.accounts.requests import caller
from portal.courses.access import visible_courses
from portal.courses.requests import requested_object
from portal.recommendations.argument_layout import laid_out
from portal.recommendations.recommendations import device_facts, explain


@require_safe
def why(request: HttpRequest, object_id: int, course_id: int | None = None) -> HttpResponse:
    person, obj = caller(request), requested_object(request, object_id)
    course = None if course_id is None else get_object_or_404(visible_courses(person), pk=course_id)
    recommendation = explain(person, obj, course, device_facts(device_in_use(request)))
    context = {"object": obj, "course": course, "recommendation": recommendation}
    return render(
        request,
        "recommendations/why.html",
        context | laid_out(recommendation.arguments if recommendation else []),
    )
