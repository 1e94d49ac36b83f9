"""Loads the course, lesson or object that a request names, or answers 404."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from portal.accounts.requests import caller
from portal.catalogue.models import LearningObject
from portal.courses.access import taught_courses, visible_object
from portal.courses.models import Course, Lesson


def taught_course(request: HttpRequest, course_id: int) -> Course:
    return get_object_or_404(taught_courses(caller(request)), pk=course_id)


def taught_lesson(request: HttpRequest, course_id: int, lesson_id: int) -> Lesson:
    return get_object_or_404(taught_course(request, course_id).lessons, pk=lesson_id)


def requested_object(request: HttpRequest, object_id: int) -> LearningObject:
    return visible_object(caller(request), object_id)
