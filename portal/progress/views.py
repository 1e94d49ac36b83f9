"""The page where teachers read a class's progress, and its export."""

import csv

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from portal.accounts.requests import caller
from portal.core.audit import Action, audit
from portal.core.text import spreadsheet_safe
from portal.courses.requests import taught_course
from portal.progress.class_progress import ClassProgress


@require_safe
def progress(request: HttpRequest, course_id: int) -> HttpResponse:
    course = taught_course(request, course_id)
    figures = ClassProgress(course)
    weeks = figures.by_week()
    context = {
        "course": course,
        "students": len(figures.learners),
        "lessons": figures.by_lesson(),
        "quizzes": figures.by_quiz(),
        "suggestions": figures.by_suggestion(),
        "weeks": weeks,
        "active": [count for _end, count in weeks],
        "stuck": figures.stuck(),
        "inactive": figures.inactive(),
    }
    return render(request, "progress/class_progress.html", context)


@require_safe
def export_progress(request: HttpRequest, course_id: int) -> HttpResponse:
    course = taught_course(request, course_id)
    audit(caller(request), Action.PROGRESS_EXPORTED, course)
    name = f"{slugify(course.title)[:60] or course.pk}.csv"
    response = HttpResponse("\ufeff", "text/csv; charset=utf-8")  # Excel needs the mark.
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    rows = ClassProgress(course).table()
    csv.writer(response).writerows([spreadsheet_safe(str(cell)) for cell in row] for row in rows)
    return response
