"""What each of a student's courses, and its teachers' decisions, come to for that student."""

from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from portal.accounts.models import User
from portal.core.grouping import grouped
from portal.courses.models import FAVOURABLE, Course, Decision, Enrolment, Material

Verdict = Decision.Verdict
Ids = Collection[int] | QuerySet[User, int]
"""Of people. A query keeps a whole school's out of the SQL."""


class Ruling(NamedTuple):
    """A decision, without the weight of a model."""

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


class Guidance(NamedTuple):
    course: int
    is_archived: bool
    is_open: bool
    """Its teachers review suggestions afterwards."""
    subjects: Sequence[int]
    taught: Sequence[int]
    trusted: Sequence[int]
    approved: Sequence[int]
    """Pinned ones included."""
    pinned: dict[int, str]
    """With their notes."""
    rejected: Sequence[int]
    """Blocked ones included."""


def load_rulings(decisions: QuerySet[Decision]) -> list[Ruling]:
    """Oldest first. What was decided about a copy holds for the object that stands for it."""
    first = Coalesce("object__copy_of", "object")
    rows = decisions.values_list("pk", "course", "group", "student", first, "verdict", "note")
    return [Ruling(*row) for row in rows.order_by("pk")]


def _replaces(new: Ruling, old: Ruling) -> bool:
    """The latest wins, but a yes to many undoes no rejection or pin for a few, nor any block."""
    is_wider_yes = new.verdict in FAVOURABLE and new.narrowness < old.narrowness
    return old.verdict != Verdict.BLOCK and not (is_wider_yes and old.verdict != Verdict.APPROVE)


def in_force(rulings: Iterable[Ruling], group: int | None, student: int | None) -> list[Ruling]:
    """One for each object."""
    standing: dict[int, Ruling] = {}
    for ruling in rulings:
        if ruling.group in (None, group) and ruling.student in (None, student):
            old = standing.get(ruling.object)
            if old is None or _replaces(ruling, old):
                standing[ruling.object] = ruling
    return list(standing.values())


def load_guidance(students: Ids, course: Course | None = None) -> dict[int, list[Guidance]]:
    """By student. `course` stands in for all of theirs, even as a draft or without them in it."""
    enrolments = Enrolment.objects.filter(student__in=students)
    if course:
        groups = dict(enrolments.filter(course=course).values_list("student", "group"))
        seats = [(pk, course.pk, groups.get(pk), course.state, course.review) for pk in students]
    else:
        seats = list(
            enrolments.exclude(course__state=Course.State.DRAFT).values_list(
                "student", "course", "group", "course__state", "course__review"
            )
        )
    if not seats:
        return grouped(())
    ids = {seat[1] for seat in seats}
    subjects, trusted = (
        grouped(relation.through.objects.filter(course__in=ids).values_list("course", name))
        for relation, name in ((Course.subjects, "subject"), (Course.trusted, "repository"))
    )
    materials = Material.objects.filter(lesson__course__in=ids).order_by()
    taught = grouped(materials.values_list("lesson__course", "object"))
    decisions = Decision.objects.filter(Q(student=None) | Q(student__in=students), course__in=ids)
    rulings = grouped((ruling.course, ruling) for ruling in load_rulings(decisions))
    singled_out = {(pk, ruling.student) for pk in ids for ruling in rulings[pk]}

    @cache
    def guidance(student: int | None, pk: int, group: int, state: str, review: str) -> Guidance:
        standing = in_force(rulings[pk], group, student)
        return Guidance(
            course=pk,
            is_archived=state == Course.State.ARCHIVED,
            is_open=review == Course.Review.AFTERWARDS,
            subjects=subjects[pk],
            taught=taught[pk],
            trusted=trusted[pk],
            approved=[ruling.object for ruling in standing if ruling.verdict in FAVOURABLE],
            pinned={r.object: r.note for r in standing if r.verdict == Verdict.PIN},
            rejected=[ruling.object for ruling in standing if ruling.verdict not in FAVOURABLE],
        )

    return grouped(
        (student, guidance(student if (pk, student) in singled_out else None, pk, *rest))
        for student, pk, *rest in seats
    )
