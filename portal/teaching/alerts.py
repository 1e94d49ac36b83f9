"""Finds objects that have changed or died since a course's teachers approved or taught them."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from portal.activity.dismissals import link_reports
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility
from portal.core.grouping import grouped
from portal.courses.guidance import in_force, load_decisions
from portal.courses.models import FAVOURABLE, Decision, Lesson, Material
from portal.courses.object_changes import fingerprint

CHANGES = {
    "title": gettext_lazy("Its title has changed."),
    "description": gettext_lazy("Its description has changed."),
    "link": gettext_lazy("Its link has changed."),
    "content": gettext_lazy("Its content has changed."),
    "cost": gettext_lazy("Its cost has changed."),
    "language": gettext_lazy("Its language has changed."),
}


class Alert(NamedTuple):
    object: LearningObject
    problems: list[str]
    lesson: Lesson | None = None
    """The lesson that teaches the object, or None if it was approved."""


def alerts_for(courses: Collection[int]) -> dict[int, list[Alert]]:
    """Returns each course's alerts, by the course's id."""
    return grouped((*_about_approvals(courses), *_about_lessons(courses)))


def _changed_or_reported(choices: QuerySet[Any]) -> list[Any]:
    reported = link_reports().filter(object=OuterRef("object"), at__gt=OuterRef("seen_at"))
    return list(
        choices.annotate(is_reported=Exists(reported))
        .filter(Q(object__revision__gt=F("seen_revision")) | Q(is_reported=True))
        .select_related("object__repository")
        .defer("object__original")
    )


def _problems(choice: Any) -> list[str]:
    now = fingerprint(choice.object)
    differences = {name for name in now if now[name] != choice.seen.get(name)}
    problems = _faults(choice.object) if "state" in differences else []
    problems += [str(change) for name, change in CHANGES.items() if name in differences]
    return problems + [_("A student reported its link as dead.")] * choice.is_reported


def _about_approvals(courses: Collection[int]) -> Iterator[tuple[int, Alert]]:
    decisions = Decision.objects.filter(course__in=courses)
    if not (to_check := _changed_or_reported(decisions.filter(verdict__in=FAVOURABLE))):
        return
    related = load_decisions(decisions.filter(object__in={one.object_id for one in to_check}))
    decision_rows = grouped(((one.course, one.object), one) for one in related)
    found = {}
    for decision in to_check:
        obj = decision.object
        history = decision_rows[decision.course_id, obj.canonical_id]
        effective = in_force(history, decision.group_id, decision.student_id)
        if decision.pk in (one.id for one in effective) and (problems := _problems(decision)):
            found[decision.course_id, obj.pk] = Alert(obj, problems)
    yield from ((course, alert) for (course, _pk), alert in found.items())


def _about_lessons(courses: Collection[int]) -> Iterator[tuple[int, Alert]]:
    materials = Material.objects.filter(lesson__course__in=courses).select_related("lesson")
    for material in _changed_or_reported(materials):
        if problems := _problems(material):
            yield material.lesson.course_id, Alert(material.object, problems, material.lesson)


def _faults(obj: LearningObject) -> list[str]:
    if obj.is_withdrawn or not obj.repository.is_enabled:
        return [_("It has left the catalogue.")]
    if obj.has_dead_link:
        return [_("Its link is dead.")]
    return [_("It is now hidden from students.")] * (obj.visibility == Visibility.TEACHERS)
