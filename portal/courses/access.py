"""Who sees which courses and objects. Loading one from here is authorising it."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from portal.accounts.models import Role, User
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.listing import current_listing
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.courses.models import Course, Enrolment
from portal.courses.policy import policy_of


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
    """Returns a course's enrolments, less anyone who has since become a teacher or an admin."""
    return course.enrolments.filter(student__role=Role.STUDENT)


def tracked_enrolments(course: Course) -> QuerySet[Enrolment]:
    """Returns the enrolments whose work the course's teachers may see.

    A draft has none, since students cannot see it.
    """
    return class_list(course).exclude(course__state=Course.State.DRAFT)


def visible_objects(person: User) -> QuerySet[LearningObject]:
    return objects_for_teachers() if person.can_teach else policy_of(person).objects()


def visible_object(person: User, object_id: int) -> LearningObject:
    objects = visible_objects(person).select_related("repository").defer("original")
    return get_object_or_404(objects, pk=object_id)


def visible_summaries(person: User, ids: Collection[int]) -> dict[int, LearningObject]:
    """Returns those of `ids` that are visible, with enough for a card."""
    policy = policy_of(person)
    return {pk: obj for pk, obj in summaries(ids).items() if policy.admits(obj)}


def summaries(ids: Collection[int]) -> dict[int, LearningObject]:
    """Returns those of `ids` that are listed, with enough for a card and for a policy's check."""
    return objects_for_teachers().only(*SUMMARY_FIELDS, "copy_of", "repository").in_bulk(ids)


def visible_subjects(person: User) -> SubjectTree:
    """Returns the subjects that have an object which the person may see, in them or below them."""
    listing = current_listing()
    tagged = np.unique(listing.tags[policy_of(person).mask(listing)[listing.tagged]])
    return _part_of(listing.tree, tuple(tagged.tolist()))


_part_of = lru_cache(maxsize=4)(SubjectTree.above)
