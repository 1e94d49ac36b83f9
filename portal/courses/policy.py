"""The one rule for which objects a person sees, as a query, a mask, a check and ranking's facts."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from portal.accounts.models import User
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.listing import Listing
from portal.catalogue.models import LearningObject
from portal.catalogue.visibility import Visibility
from portal.core.request_cache import once_per_request
from portal.core.site import site_settings
from portal.courses.guidance import Guidance, load_guidance
from portal.courses.models import Course
from recommender.arrays import Bools
from recommender.course_filter import CourseFilter

Column = Literal["pk", "canonical_id", "repository_id", "visibility"]
"""A column of an object. Its canonical object is the one that stands for it and its duplicates."""
IsAmong = Callable[[Column, Collection[Any]], Any]
"""Tests a column against some values. The results combine with `&`, `|` and `~`."""


@dataclass(frozen=True)
class CoursePolicy:
    """What a person's courses, and the school's settings, let them see and be recommended."""

    courses: Sequence[Guidance] = ()
    approved_only: bool = False
    """The school shows students only what their teachers allow."""
    is_teacher: bool = False

    def _rule(self, is_among: IsAmong) -> Any:
        """Tells which of the listed objects a student sees."""
        is_shared = is_among("visibility", [Visibility.EVERYONE])
        visible = is_shared & ~is_among("canonical_id", self._blocked) | is_among(
            "pk", self._opened_up
        )
        if not self.approved_only:
            return visible
        allowed = is_among("pk", self._taught) | is_among("canonical_id", self.approved)
        for course in self.courses:
            is_trusted = is_among("repository_id", course.trusted)
            allowed |= is_trusted & ~is_among("canonical_id", course.rejected)
        return visible & allowed

    @cached_property
    def _blocked(self) -> set[int]:
        return {pk for course in self.courses for pk in course.blocked}

    @cached_property
    def _opened_up(self) -> set[int]:
        """The objects that only a lesson makes visible.

        One course's block does not hide an object from another course's lessons.
        """
        return {
            one.object
            for course in self.courses
            for one in course.materials
            if one.visibility != Visibility.TEACHERS and one.canonical not in course.blocked
            if one.visibility == Visibility.LESSONS or one.canonical in self._blocked
        }

    @cached_property
    def _taught(self) -> set[int]:
        materials = (one for course in self.courses for one in course.materials)
        return {pk for one in materials for pk in (one.object, one.canonical)}

    @cached_property
    def approved(self) -> set[int]:
        return {pk for course in self.courses for pk in course.approved}

    def objects(self) -> QuerySet[LearningObject]:
        """Returns the visible objects."""
        if self.is_teacher:
            return objects_for_teachers()
        objects = objects_for_teachers().alias(canonical=Coalesce("copy_of", "pk"))
        return objects.filter(self._rule(_in_query))

    def mask(self, listing: Listing) -> Bools:
        """Tells, for each object of the listing, whether it is visible."""
        if self.is_teacher:
            return listing.is_listed
        visible: Bools = listing.is_listed & self._rule(listing.is_among)
        return visible

    def admits(self, obj: LearningObject) -> bool:
        """Tells whether an object from `objects_for_teachers` is visible, without a query."""

        def is_among(column: Column, values: Collection[Any]) -> np.bool_:
            return np.bool_(getattr(obj, column) in values)

        return self.is_teacher or bool(self._rule(is_among))

    def limits(self) -> object:
        """Returns a value that changes whenever the same catalogue would look different."""
        if self.is_teacher:
            return "teacher"
        allowed = self.approved_only and sorted(self.courses, key=repr)
        return sorted(self._blocked), sorted(self._opened_up), allowed

    def ranking_facts(self, *, in_course: bool) -> dict[str, list[int]]:
        """Returns fields of `StudentFacts`. An archived course argues only on its own page."""
        current = [one for one in self.courses if in_course or not one.is_archived]
        return {
            "course_subjects": _union(one.subjects for one in current),
            "lesson_objects": _union(one.taught for one in current),
            "approved": _union(one.approved for one in current),
            "rejected": _union(one.rejected for one in self.courses),
            "permitted": _union((self._taught, self.approved)),
            "trusted": _union(one.trusted for one in self.courses),
        }

    def course_filter(self, course: Guidance) -> CourseFilter:
        """Returns what belongs on one course's list of suggestions."""
        is_open = course.is_open and not self.approved_only
        return CourseFilter(
            course.subjects, course.taught, course.approved, course.trusted, is_open
        )


def _in_query(column: Column, values: Collection[Any]) -> Q:
    return Q(**{f"{column.removesuffix('_id')}__in": values})


def _union(lists: Iterable[Iterable[int]]) -> list[int]:
    return sorted({pk for ids in lists for pk in ids})


@once_per_request
def policy_of(person: User) -> CoursePolicy:
    courses = load_guidance([person.pk])[person.pk]
    return CoursePolicy(courses, site_settings().approved_only, person.can_teach)


def policies_of(people: Sequence[User]) -> dict[int, CoursePolicy]:
    """Returns each person's policy, by their id, in as few queries as one takes."""
    if len(people) == 1:
        return {people[0].pk: policy_of(people[0])}
    guidance, limited = load_guidance([one.pk for one in people]), site_settings().approved_only
    return {one.pk: CoursePolicy(guidance[one.pk], limited, one.can_teach) for one in people}


def class_policy(course: Course) -> CoursePolicy:
    """Returns the policy of a student who has only this course, and needs no approval."""
    nobody = 0
    return CoursePolicy(load_guidance([nobody], course)[nobody])
