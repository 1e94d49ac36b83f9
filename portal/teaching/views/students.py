"""The pages where a teacher sees one student's recommendations, and asks why one is missing."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.defaultfilters import floatformat
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.models import User
from portal.accounts.requests import caller
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility
from portal.core.audit import Action, audit
from portal.core.models import AuditEntry
from portal.courses.access import tracked_enrolments, visible_objects
from portal.courses.guidance import load_guidance
from portal.courses.models import Course
from portal.courses.policy import class_policy
from portal.courses.requests import requested_object, taught_course
from portal.progress.outline import COURSE_SUGGESTIONS, lesson_outlines
from portal.recommendations.argument_layout import laid_out
from portal.recommendations.recommendations import MAX_LIMIT, Recommendation, explain, recommend
from portal.search.picker import picker_results
from portal.teaching.student_privacy import (
    RedactedRecommendation,
    SharedCourses,
    shared_courses_by_student,
)

ONE_VISIT = timedelta(hours=1)


def _requested_student(
    request: HttpRequest, course_id: int, student_id: int
) -> tuple[Course, User, SharedCourses]:
    teacher, course = caller(request), taught_course(request, course_id)
    student = get_object_or_404(tracked_enrolments(course), student=student_id).student
    visits = AuditEntry.objects.filter(actor=teacher, person=student, action=Action.VIEWED_AS)
    if not visits.filter(at__gt=timezone.now() - ONE_VISIT).exists():
        audit(teacher, Action.VIEWED_AS, course, student)
    return course, student, shared_courses_by_student(teacher, [student])[student.pk]


@require_safe
def view_as(request: HttpRequest, course_id: int, student_id: int) -> HttpResponse:
    course, student, shared_courses = _requested_student(request, course_id, student_id)
    context = {
        "course": course,
        "student": student,
        "outlines": lesson_outlines(student, list(course.lessons.defer("text"))),
        "in_course": [
            RedactedRecommendation.of(one, shared_courses)
            for one in recommend(student, COURSE_SUGGESTIONS, course)
        ],
        "at_home": [
            RedactedRecommendation.of(one, shared_courses)
            for one in recommend(student)
            # Another course's own handouts would tell that the student takes it.
            if one.object.visibility == Visibility.EVERYONE
            or one.object.pk in shared_courses.objects
        ],
        "notes": load_guidance([student.pk], course)[student.pk][0].pinned,
    }
    return render(request, "teaching/view_as.html", context | picker_results(request))


@require_safe
def why_not(request: HttpRequest, course_id: int, student_id: int, object_id: int) -> HttpResponse:
    """Explains an object's place on, or absence from, a student's list.

    That is their home list or, with `in_course`, the course's.
    """
    course, student, shared_courses = _requested_student(request, course_id, student_id)
    obj = requested_object(request, object_id)
    within = course if "in_course" in request.GET else None
    found = explain(student, obj, within, reader=caller(request))
    recommendation = found and RedactedRecommendation.of(found, shared_courses)
    listed = recommend(student, MAX_LIMIT, course) if within else recommend(student)
    answer = _hidden_by_others(student, course, obj) or _answer(
        obj, recommendation, listed, in_course=bool(within)
    )
    context = {
        "course": course,
        "student": student,
        "object": obj,
        "within": within,
        "recommendation": recommendation,
        "answer": answer,
        "decide": reverse("decide", args=[course.pk], query={"student": student.pk}),
    }
    context |= laid_out(recommendation.arguments if recommendation else [])
    return render(request, "teaching/why_not.html", context)


def _hidden_by_others(student: User, course: Course, obj: LearningObject) -> str:
    """Returns the cause, if this course would show the object but another of theirs hides it."""
    canonical_id = obj.canonical_id
    others = (one for one in load_guidance([student.pk])[student.pk] if one.course != course.pk)
    is_hidden = class_policy(course).objects().contains(obj) and not visible_objects(
        student
    ).contains(obj)
    if is_hidden and any(canonical_id in one.rejected for one in others):
        return _("It is ruled out. The teacher of another of their courses blocked it.")
    return ""


def _answer(
    obj: LearningObject,
    recommendation: Recommendation | None,
    listed: list[Recommendation],
    *,
    in_course: bool,
) -> str:
    order = [one.object for one in listed]
    if obj in order:
        return _("It is number %(place)d on this list.") % {"place": order.index(obj) + 1}
    if recommendation is None:
        return _("This is new, and Ergo has not weighed it yet. Try again in a minute.")
    if not recommendation.justification.recommended:
        deciding = (
            a for a in recommendation.arguments if a.kind in ("strict", "block") and not a.defeated
        )
        if found := next(deciding, None):
            return _("It is ruled out. %(argument)s") % {"argument": found.text}
        return _("No argument speaks for it.")
    if listed and recommendation.score <= listed[-1].score:
        scores = {
            "score": floatformat(recommendation.score, 2),
            "last": floatformat(listed[-1].score, 2),
        }
        return (
            _("Others score higher: it has %(score)s, and the last on the list has %(last)s.")
            % scores
        )
    if in_course:
        return _(
            "The course suggests only what is new, on its subjects, and in none of its lessons."
        )
    return _("It scores well, but no method put it forward as a candidate. Approving it would.")
