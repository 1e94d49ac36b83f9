"""Deciding on suggestions. Callers load the course through `taught_courses`."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Min, Q, QuerySet
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility
from portal.core.audit import Action, audit
from portal.core.errors import UserError
from portal.courses.access import class_list
from portal.courses.editing import note_change
from portal.courses.models import FAVOURABLE, Course, Decision, Enrolment, Group, Material
from portal.courses.object_changes import as_seen

Verdict = Decision.Verdict
MOST_AT_ONCE = 200
DOUBLE_CLICK = timedelta(seconds=2)


class Scope(NamedTuple):
    """Whom a decision is for: a group, one student or, with neither, the whole course."""

    course: Course
    group: Group | None = None
    student: User | None = None

    def enrolments(self) -> QuerySet[Enrolment]:
        chosen = {"group": self.group, "student": self.student}
        return class_list(self.course).filter(**{k: v for k, v in chosen.items() if v})


def scope_in(course: Course, group: int | None = None, student: int | None = None) -> Scope:
    """Finds the scope. A group or student who is not in the course is a 404."""
    if student is not None:
        return Scope(course, student=get_object_or_404(class_list(course), student=student).student)
    return Scope(course, None if group is None else get_object_or_404(course.groups, pk=group))


def objects_to_judge(course: Course, verdict: str, ids: Collection[int]) -> list[LearningObject]:
    if not 0 < len(ids) <= MOST_AT_ONCE:
        raise UserError(_("Tick from 1 to %(most)d resources first.") % {"most": MOST_AT_ONCE})
    in_lessons = Material.objects.filter(lesson__course=course).values("object")
    allowed = Q(visibility=Visibility.EVERYONE) | Q(
        visibility=Visibility.LESSONS, pk__in=in_lessons
    )
    eligible = (
        objects_for_teachers().filter(allowed) if verdict in FAVOURABLE else LearningObject.objects
    )
    objects = list(eligible.filter(pk__in=ids).select_related("repository").order_by("pk"))
    if len(objects) < len(set(ids)):
        raise UserError(_("A resource that is hidden from students cannot be approved."))
    return objects


@transaction.atomic
def decide(
    teacher: User, scope: Scope, verdict: str, objects: Iterable[LearningObject], note: str = ""
) -> list[Decision]:
    """Records a verdict on each object, and returns the decisions that are new."""
    course, objects = scope.course, list(objects)
    if verdict == Verdict.BLOCK and scope != Scope(course):
        raise UserError(_("A block is for the whole course. For fewer students, reject it."))
    Course.objects.select_for_update(no_key=True).get(pk=course.pk)
    latest = {old.object_id: old for old in course.decisions.filter(object__in=objects)}
    now, made = timezone.now(), []
    for obj in objects:
        new = Decision(
            **scope._asdict(),
            object=obj,
            verdict=verdict,
            note=note if verdict == Verdict.PIN else "",
            teacher=teacher,
            decided_at=now,
            **as_seen(obj),
        )
        old = latest.get(obj.pk)
        if old and _meaning(old) == _meaning(new) and now - old.decided_at < DOUBLE_CLICK:
            continue
        if old and old.verdict == Verdict.BLOCK != verdict:
            raise UserError(_("“%(title)s” is blocked. Undo the block first.") % {"title": obj})
        made.append(new)
    if made:
        audit(teacher, Action.DECIDED, f"{course} ({len(made)})", scope.student)
    return Decision.objects.bulk_create(made)


def _meaning(decision: Decision) -> tuple[object, ...]:
    return decision.group_id, decision.student_id, decision.verdict, decision.note


@transaction.atomic
def undo_decisions(teacher: User, course: Course, decisions: QuerySet[Decision]) -> int:
    """Deletes and counts the decisions. Whatever was decided before them holds again."""
    # Shortlists leave out what was rejected when they were made.
    if decisions.exclude(verdict__in=FAVOURABLE).exists():
        note_change(course)
    count, _by_model = decisions.delete()
    if count:
        audit(teacher, Action.DECISION_UNDONE, f"{course} ({count})")
    return count


def colleagues_against(
    teacher: User, scope: Scope, verdict: str, objects: Collection[LearningObject]
) -> list[Decision]:
    """Finds other teachers' latest decisions for these people that the verdict would reverse."""
    earlier = Decision.objects.filter(**scope._asdict(), object__in=objects)
    latest = {one.object_id: one for one in earlier.select_related("object", "teacher")}
    return [
        one
        for one in latest.values()
        if one.teacher not in (teacher, None)
        and (one.verdict in FAVOURABLE) != (verdict in FAVOURABLE)
    ]


def last_action(teacher: User, course: Course) -> QuerySet[Decision]:
    own = course.decisions.filter(teacher=teacher)
    return own.filter(decided_at=own.order_by("-pk").values("decided_at")[:1])


def approval_times(decisions: QuerySet[Decision]) -> dict[int, datetime]:
    """Returns when each object was first approved."""
    approvals = decisions.filter(verdict__in=FAVOURABLE).order_by().values_list("object")
    return dict(approvals.annotate(Min("decided_at")))


def blocked_elsewhere(scope: Scope, objects: Iterable[LearningObject]) -> int:
    """Counts the students whom another current course keeps from one of the objects."""
    blocks = Decision.objects.filter(verdict=Verdict.BLOCK, course__state=Course.State.PUBLISHED)
    blocks = blocks.alias(canonical=Coalesce("object__copy_of", "object")).exclude(
        course=scope.course
    )
    courses = blocks.filter(canonical__in=[obj.canonical_id for obj in objects]).values("course")
    return scope.enrolments().filter(student__courses__in=courses).distinct().count()
