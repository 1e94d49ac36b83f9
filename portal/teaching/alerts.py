"""Objects that have changed or died since a course's teachers approved or taught them."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from portal.activity.marks import link_reports
from portal.catalogue.models import FAILURES_OF_A_DEAD_LINK, LearningObject
from portal.core.grouping import grouped
from portal.courses.decisions import fingerprint
from portal.courses.guidance import in_force, load_rulings
from portal.courses.models import FAVOURABLE, Decision, Lesson, Material

CHANGES = {
    "title": gettext_lazy("Its title has changed."),
    "description": gettext_lazy("Its description has changed."),
    "link": gettext_lazy("Its link has changed."),
    "content": gettext_lazy("Its content has changed."),
    "cost": gettext_lazy("Its cost has changed."),
    "language": gettext_lazy("Its language has changed."),
}
GONE = Q(object__is_withdrawn=True) | Q(object__repository__is_enabled=False)
DEAD = Q(object__link_failures__gte=FAILURES_OF_A_DEAD_LINK)


class Alert(NamedTuple):
    object: LearningObject
    problems: list[str]
    lesson: Lesson | None = None
    """Where it is taught. Otherwise it was approved."""


def alerts_for(courses: Collection[int]) -> dict[int, list[Alert]]:
    """By course."""
    return grouped((*_about_approvals(courses), *_about_lessons(courses)))


def _about_approvals(courses: Collection[int]) -> Iterator[tuple[int, Alert]]:
    reported = link_reports().filter(object=OuterRef("object"), at__gt=OuterRef("seen_at"))
    suspects = list(
        Decision.objects.filter(course__in=courses, verdict__in=FAVOURABLE)
        .annotate(is_reported=Exists(reported))
        .filter(Q(object__revision__gt=F("seen_revision")) | Q(is_reported=True))
        .select_related("object__repository")
        .defer("object__original")
    )
    if not suspects:
        return
    related = Decision.objects.filter(
        course__in=courses, object__in={d.object_id for d in suspects}
    )
    rulings = grouped(((one.course, one.object), one) for one in load_rulings(related))
    found = {}
    for decision in suspects:
        obj = decision.object
        history = rulings[decision.course_id, obj.copy_of_id or obj.pk]
        if decision.pk in (
            one.id for one in in_force(history, decision.group_id, decision.student_id)
        ):
            now = fingerprint(obj)
            differences = {name for name in now if now[name] != decision.seen.get(name)}
            problems = _faults(obj) if "state" in differences else []
            problems += [str(change) for name, change in CHANGES.items() if name in differences]
            if decision.is_reported:
                problems.append(_("A student reported its link as dead."))
            if problems:
                found[decision.course_id, obj.pk] = Alert(obj, problems)
    yield from ((course, alert) for (course, _pk), alert in found.items())


def _about_lessons(courses: Collection[int]) -> Iterator[tuple[int, Alert]]:
    broken = Material.objects.filter(GONE | DEAD, lesson__course__in=courses)
    for material in broken.select_related("object__repository", "lesson").defer("object__original"):
        lesson = material.lesson
        yield lesson.course_id, Alert(material.object, _faults(material.object), lesson)


def _faults(obj: LearningObject) -> list[str]:
    if obj.is_withdrawn or not obj.repository.is_enabled:
        return [_("It has left the catalogue.")]
    if obj.has_dead_link:
        return [_("Its link is dead.")]
    return [] if obj.visibility == "everyone" else [_("It is now hidden from students.")]
