"""People and their events as the recommender's facts."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, reduce
from math import nan
from operator import or_
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from portal.accounts.models import Profile, User
from portal.activity.models import Event, Interest
from portal.advice.object_facts import medium_of
from portal.catalogue.vocabularies import DIFFICULTY
from portal.core.grouping import grouped
from portal.courses.models import Course, Decision, Lesson
from recommender import traits
from recommender.catalogue import Audience, Catalogue
from recommender.history import Log
from recommender.students import StudentFacts, Students

EVENTS_PER_FETCH = 50_000


def today() -> int:
    return timezone.localdate().toordinal()


def load_log(events: QuerySet[Event]) -> Log:
    columns = events.values_list("pk", "student", "object", "time", "progress", "rating", "device")
    parts = [np.empty((0, 7))]
    # The ORM would handle each of millions of rows in Python.
    with connection.chunked_cursor() as cursor:
        cursor.execute(*columns.query.sql_with_params())
        while rows := cursor.fetchmany(EVENTS_PER_FETCH):
            parts.append(np.array(rows, float))
    return Log.from_table(np.concatenate(parts))


def load_students(
    people: Sequence[User], catalogue: Catalogue, course: Course | None = None
) -> Students:
    """Within a course, only that course's subjects and decisions count."""
    ids = [person.pk for person in people]
    log = load_log(Event.objects.filter(student__in=ids))
    return Students.of(student_facts(people, ids, course), log).without_copies(catalogue)


def student_facts(
    people: Iterable[User], ids: Collection[int] | QuerySet[User], course: Course | None = None
) -> list[StudentFacts]:
    interests = grouped(Interest.objects.filter(student__in=ids).values_list("student", "subject"))
    enrolments = Course.students.through.objects.filter(user__in=ids).values_list("user", "course")
    courses = defaultdict(lambda: [course.pk]) if course else grouped(enrolments)
    from_courses = _course_facts({course.pk} if course else set().union(*courses.values()))
    blank = _profile_facts(Profile())
    return [
        (_profile_facts(person.profile) if hasattr(person, "profile") else blank)._replace(
            id=person.pk,
            audience=Audience.TEACHERS if person.can_teach else Audience.EVERYONE,
            interests=interests[person.pk],
            **from_courses(*courses[person.pk]),
        )
        for person in people
    ]


def _profile_facts(profile: Profile) -> StudentFacts:
    return StudentFacts(
        id=0,
        style=traits.Style[profile.style.upper()] if profile.style else 0,
        media=reduce(or_, map(medium_of, profile.formats), 0),
        language=traits.language_id(profile.language),
        time_limit=profile.minutes * 60 if profile.minutes else nan,
        level=DIFFICULTY.place(profile.level),
        shelves=profile.shelves,
        similarity_share=profile.similarity_share,
        reads=[traits.language_id(tag) for tag in profile.reads],
    )


def _course_facts(course_ids: set[int]) -> Callable[..., dict[str, Any]]:
    """A function from some of these courses to the facts that they give a student."""
    if not course_ids:
        return dict
    subjects = Course.subjects.through.objects.filter(course__in=course_ids)
    materials = Lesson.materials.through.objects.filter(lesson__course__in=course_ids)
    decided = Decision.objects.filter(course__in=course_ids).values_list(
        "course", "object", "approved"
    )
    by_course = {
        "course_subjects": grouped(subjects.values_list("course", "subject")),
        "lesson_objects": grouped(materials.values_list("lesson__course", "learningobject")),
        "approved": grouped((pk, obj) for pk, obj, approved in decided if approved),
        "rejected": grouped((pk, obj) for pk, obj, approved in decided if not approved),
    }

    @cache
    def of(*own: int) -> dict[str, Any]:
        return {
            name: sorted(set().union(*(ids[pk] for pk in own))) for name, ids in by_course.items()
        }

    return of
