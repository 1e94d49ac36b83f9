"""What a teacher's request is about."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from portal.accounts.requests import caller
from portal.advice.search import search
from portal.catalogue.models import LearningObject
from portal.core.web import text_in
from portal.courses.access import taught_courses
from portal.courses.models import Course

MATCHES = 10


def taught_course(request: HttpRequest, course_id: int) -> Course:
    return get_object_or_404(taught_courses(caller(request)), pk=course_id)


def sought(request: HttpRequest) -> dict[str, str | list[LearningObject]]:
    """The `query` of a page's search box, and its first `matches`."""
    query = text_in(request.GET, "q")
    found = search(caller(request), query, {}, slice(MATCHES)).results if query else []
    return {"query": query, "matches": [result.object for result in found]}
