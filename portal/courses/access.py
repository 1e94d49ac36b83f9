"""Who sees which courses and objects. Loading one from here is authorising it."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.shortcuts import get_object_or_404

from portal.accounts.models import Role, User
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.listing import Listing, current_listing
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.core.queries import compiled
from portal.core.site import site_settings
from portal.courses.guidance import load_guidance
from portal.courses.models import Course, Decision, Enrolment, Material
from recommender.arrays import Bools


def taught_courses(person: User) -> QuerySet[Course]:
    if person.is_admin:
        return Course.objects.all()
    if not person.can_teach:
        return Course.objects.none()
    return Course.objects.filter(pk__in=person.courses_taught.values("pk"))


def attended_courses(person: User) -> QuerySet[Course]:
    enrolled = Course.objects.filter(pk__in=person.enrolments.values("course"))
    return enrolled.exclude(state=Course.State.DRAFT)


def visible_courses(person: User) -> QuerySet[Course]:
    return taught_courses(person) | attended_courses(person)


def class_list(course: Course) -> QuerySet[Enrolment]:
    """Someone who has since become a teacher or an admin is no longer on it."""
    return course.enrolments.filter(student__role=Role.STUDENT)


def followed(course: Course) -> QuerySet[Enrolment]:
    """Those whose work its teachers may follow. Not in a draft, which students cannot see."""
    return class_list(course).exclude(course__state=Course.State.DRAFT)


def resettable(teacher: User, course: Course) -> QuerySet[Enrolment]:
    """The students whose password a teacher of the course may reset."""
    return (
        class_list(course)
        if teacher.is_admin
        else class_list(course).filter(student__made_by=course)
    )


def visible_objects(person: User) -> QuerySet[LearningObject]:
    if person.can_teach:
        return objects_for_teachers()
    objects = _open_to(*_attendance(person))
    return objects.filter(_allowed_by_teachers(person)) if _is_limited(person) else objects


def visible_object(person: User, object_id: int) -> LearningObject:
    objects = visible_objects(person).select_related("repository").defer("original")
    return get_object_or_404(objects, pk=object_id)


def visible_summaries(person: User, ids: Collection[int]) -> dict[int, LearningObject]:
    """Those of `ids` that are visible, with enough for a card."""
    if person.can_teach or _is_limited(person):
        return visible_objects(person).only(*SUMMARY_FIELDS, "copy_of").in_bulk(ids)
    return {obj.pk: obj for obj in _summaries(*_attendance(person), list(ids))}


def visible_mask(person: User, listing: Listing) -> Bools:
    """`visible_objects` by id. Only what the person's courses touch is asked of the database."""
    if person.can_teach:
        return listing.for_teachers
    if _is_limited(person):
        return listing.mask(list(visible_objects(person).values_list("pk", flat=True)))
    attendance = _attendance(person)
    if not attendance.courses:
        return listing.for_students
    blocked = listing.mask(listing.first[listing.mask(_blocked_ids(*attendance))])[listing.first]
    return listing.for_students & ~blocked | listing.mask(_taught_ids(*attendance))


def open_to_class(course: Course) -> QuerySet[LearningObject]:
    """What a student would see if this were their only course."""
    return _open_to([course.pk], [])


def _is_limited(person: User) -> bool:
    return not person.can_teach and site_settings().approved_only


class Attendance(NamedTuple):
    courses: list[int]
    unblocked: list[int]
    """Objects that a current course has approved, so that no archived course's block hides them."""


@compiled
def _attended(student: int) -> QuerySet[Course, tuple[int, str]]:
    return attended_courses(User(pk=student)).values_list("pk", "state")


def _attendance(student: User) -> Attendance:
    states = dict(_attended(student.pk))
    has_both_kinds = len(set(states.values())) > 1
    guidance = load_guidance([student.pk])[student.pk] if has_both_kinds else []
    approved = {pk for course in guidance if not course.is_archived for pk in course.approved}
    return Attendance(list(states), sorted(approved))


@compiled
def _summaries(
    courses: list[int], unblocked: list[int], ids: list[int]
) -> QuerySet[LearningObject]:
    objects = _open_to(courses, unblocked).filter(pk__in=ids)
    return objects.only(*SUMMARY_FIELDS, "copy_of").order_by()


def _blocks(courses: list[int], unblocked: list[int]) -> QuerySet[Any]:
    blocks = Decision.objects.filter(course__in=courses, verdict=Decision.Verdict.BLOCK)
    blocks = blocks.annotate(first=Coalesce("object__copy_of", "object"))
    return blocks.exclude(course__state=Course.State.ARCHIVED, first__in=unblocked)


@compiled
def _blocked_ids(courses: list[int], unblocked: list[int]) -> QuerySet[Decision, int]:
    return _blocks(courses, unblocked).values_list("object", flat=True)


@compiled
def _taught_ids(courses: list[int], unblocked: list[int]) -> QuerySet[LearningObject, int]:
    taught = Material.objects.filter(lesson__course__in=courses).values("object")
    return _open_to(courses, unblocked).filter(pk__in=taught).values_list("pk", flat=True)


def _open_to(courses: list[int], unblocked: list[int]) -> QuerySet[LearningObject]:
    """To a student of these courses."""
    objects = objects_for_teachers().alias(first=Coalesce("copy_of", "pk"))
    if not courses:
        return objects.filter(visibility="everyone")
    materials = Material.objects.filter(lesson__course__in=courses)
    blocks = _blocks(courses, unblocked)
    # One course's block leaves another's lessons whole.
    own_block = blocks.filter(course=OuterRef("lesson__course"), first=OuterRef("first"))
    taught = materials.alias(first=Coalesce("object__copy_of", "object")).exclude(Exists(own_block))
    return objects.exclude(visibility="teachers").filter(
        Q(pk__in=taught.values("object"))
        | (Q(visibility="everyone") & ~Q(first__in=blocks.values("first")))
    )


def personal_limits(person: User) -> object:
    """All that `visible_objects` rests on besides the objects, to tell when it changes."""
    if person.can_teach:
        return person.role
    courses, unblocked = _attendance(person)
    blocks = _blocks(courses, unblocked)
    materials = Material.objects.filter(lesson__course__in=courses).order_by("object")
    first = Coalesce("object__copy_of", "object")
    special = materials.alias(first=first).filter(
        Q(object__visibility="lessons") | Q(first__in=blocks.values_list(first))
    )
    allowed = site_settings().approved_only and sorted(
        load_guidance([person.pk])[person.pk], key=repr
    )
    return [*blocks.values_list("object")], [*special.values_list("object")], allowed


def _allowed_by_teachers(student: User) -> Q:
    allowed = Q(pk__in=[])
    for course in load_guidance([student.pk])[student.pk]:
        firsts = LearningObject.objects.filter(pk__in=course.taught).values("copy_of")
        allowed |= Q(pk__in=course.taught) | Q(pk__in=firsts) | Q(first__in=course.approved)
        allowed |= Q(repository__in=course.trusted) & ~Q(first__in=course.rejected)
    return allowed


def visible_subjects(person: User) -> SubjectTree:
    """Those with an object that the person may see, in them or below them."""
    listing = current_listing()
    tagged = np.bincount(listing.tags[visible_mask(person, listing)[listing.tagged]]).nonzero()[0]
    return _part_of(listing.tree, tuple(tagged.tolist()))


_part_of = lru_cache(maxsize=4)(SubjectTree.above)
