"""Loads each student's courses, with the lessons and the decisions that apply to that student."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from portal.accounts.models import User
from portal.core.grouping import grouped
from portal.core.request_cache import once_per_request
from portal.courses.models import FAVOURABLE, Course, Decision, Enrolment, Material

Verdict = Decision.Verdict
Ids = Collection[int] | QuerySet[User, int]
"""People's ids. Passing them as a query keeps a whole school's ids out of the SQL."""


class DecisionRow(NamedTuple):
    """A decision as a plain tuple, which is cheaper to load than a model."""

    id: int
    course: int
    group: int | None
    student: int | None
    object: int
    verdict: str
    note: str

    @property
    def narrowness(self) -> int:
        return 2 if self.student else 1 if self.group else 0


class LessonObject(NamedTuple):
    """An object in one of a course's lessons."""

    object: int
    canonical: int
    """The object that stands for it and its duplicates."""
    visibility: str


class Guidance(NamedTuple):
    """One course's lessons and decisions, as they apply to one student.

    Decisions name canonical objects.
    """

    course: int
    is_archived: bool
    is_open: bool
    """True if its teachers review suggestions after they are shown."""
    subjects: Sequence[int]
    materials: Sequence[LessonObject]
    taught: Sequence[int]
    """The objects of `materials`."""
    trusted: Sequence[int]
    approved: Sequence[int]
    """The approved objects, including the pinned ones."""
    pinned: dict[int, str]
    """The pinned objects, each with its note."""
    rejected: Sequence[int]
    """The rejected objects, including the blocked ones."""
    blocked: Sequence[int]


def _decision_rows(decisions: QuerySet[Decision]) -> QuerySet[Decision, Any]:
    canonical = Coalesce("object__copy_of", "object")
    rows = decisions.values_list("pk", "course", "group", "student", canonical, "verdict", "note")
    return rows.order_by("pk")


def load_decisions(decisions: QuerySet[Decision]) -> list[DecisionRow]:
    """Loads decisions as rows, oldest first. One about a copy names its canonical object."""
    return list(map(DecisionRow._make, _decision_rows(decisions)))


def _decision_rows_for(students: Ids, courses: set[int]) -> QuerySet[Decision, Any]:
    theirs = Q(student=None) | Q(student__in=students)
    return _decision_rows(Decision.objects.filter(theirs, course__in=courses))


def _enrolment_rows(students: Ids) -> QuerySet[Enrolment, Any]:
    rows = Enrolment.objects.filter(student__in=students).exclude(course__state=Course.State.DRAFT)
    return rows.values_list("student", "course", "group", "course__state", "course__review")


def _subjects(courses: set[int]) -> QuerySet[Any, Any]:
    return Course.subjects.through.objects.filter(course__in=courses).values_list(
        "course", "subject"
    )


def _trusted(courses: set[int]) -> QuerySet[Any, Any]:
    trusted = Course.trusted.through.objects.filter(course__in=courses)
    return trusted.values_list("course", "repository")


def _taught(courses: set[int]) -> QuerySet[Material, Any]:
    materials = Material.objects.filter(lesson__course__in=courses).order_by()
    canonical = Coalesce("object__copy_of", "object")
    return materials.values_list("lesson__course", "object", canonical, "object__visibility")


def _replaces(new: DecisionRow, old: DecisionRow) -> bool:
    """Tells whether a later decision replaces an earlier one about the same object.

    It does, with two exceptions. Nothing replaces a block. An approval or pin for more students
    does not replace a rejection or pin for fewer.
    """
    is_wider_yes = new.verdict in FAVOURABLE and new.narrowness < old.narrowness
    return old.verdict != Verdict.BLOCK and not (is_wider_yes and old.verdict != Verdict.APPROVE)


def in_force(
    rows: Iterable[DecisionRow], group: int | None, student: int | None
) -> list[DecisionRow]:
    """Returns the one decision about each object that holds for this group and student."""
    effective: dict[int, DecisionRow] = {}
    for decision in rows:
        if decision.group in (None, group) and decision.student in (None, student):
            old = effective.get(decision.object)
            if old is None or _replaces(decision, old):
                effective[decision.object] = decision
    return list(effective.values())


def load_guidance(students: Ids, course: Course | None = None) -> dict[int, list[Guidance]]:
    """Returns the guidance of each student's courses, by the student's id.

    If `course` is given, it is the only one, even if it is a draft or the student is not in it.
    """
    if isinstance(students, list) and len(students) == 1:
        return grouped((students[0], one) for one in _of_one_student(students[0], course))
    return _load(students, course)


@once_per_request
def _of_one_student(student: int, course: Course | None) -> list[Guidance]:
    if course is None:
        return _load([student], None)[student]
    attended = [one for one in _of_one_student(student, None) if one.course == course.pk]
    return attended or _load([student], course)[student]


def _load(students: Ids, course: Course | None) -> dict[int, list[Guidance]]:
    if course:
        enrolments = course.enrolments.filter(student__in=students)
        groups = dict(enrolments.values_list("student", "group"))
        enrolment_rows = [
            (pk, course.pk, groups.get(pk), course.state, course.review) for pk in students
        ]
    else:
        enrolment_rows = list(_enrolment_rows(students))
    if not enrolment_rows:
        return grouped(())
    ids = {row[1] for row in enrolment_rows}
    subjects, trusted = grouped(_subjects(ids)), grouped(_trusted(ids))
    materials = grouped((row[0], LessonObject._make(row[1:])) for row in _taught(ids))
    taught = {pk: [one.object for one in materials[pk]] for pk in ids}
    rows = grouped((row[1], DecisionRow._make(row)) for row in _decision_rows_for(students, ids))
    singled_out = {(pk, decision.student) for pk in ids for decision in rows[pk]}

    @cache
    def guidance(student: int | None, pk: int, group: int, state: str, review: str) -> Guidance:
        effective = in_force(rows[pk], group, student)
        return Guidance(
            course=pk,
            is_archived=state == Course.State.ARCHIVED,
            is_open=review == Course.Review.AFTERWARDS,
            subjects=subjects[pk],
            materials=materials[pk],
            taught=taught[pk],
            trusted=trusted[pk],
            approved=[one.object for one in effective if one.verdict in FAVOURABLE],
            pinned={one.object: one.note for one in effective if one.verdict == Verdict.PIN},
            rejected=[one.object for one in effective if one.verdict not in FAVOURABLE],
            blocked=[one.object for one in effective if one.verdict == Verdict.BLOCK],
        )

    found = grouped(
        (student, guidance(student if (pk, student) in singled_out else None, pk, *rest))
        for student, pk, *rest in enrolment_rows
    )
    for courses in found.values():
        _overrule_archived(courses)
    return found


def _overrule_archived(courses: list[Guidance]) -> None:
    """Drops what an archived course rejects or blocks if a current one approves or teaches it."""
    for at, old in enumerate(courses):
        if old.is_archived and old.rejected:
            current = [one for one in courses if not one.is_archived]
            wanted = {pk for one in current for pk in one.approved}
            wanted.update(material.canonical for one in current for material in one.materials)
            courses[at] = old._replace(
                rejected=[pk for pk in old.rejected if pk not in wanted],
                blocked=[pk for pk in old.blocked if pk not in wanted],
            )
