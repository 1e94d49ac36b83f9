"""People and their events as the recommender's facts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from math import nan
from operator import or_

import numpy as np
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.models import Event, Interest
from portal.advice.object_facts import medium_of
from portal.catalogue.vocabularies import DIFFICULTY
from portal.core.grouping import grouped
from portal.courses.models import Course, Decision, Lesson
from recommender import traits
from recommender.catalogue import Audience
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


def load_students(people: Sequence[User], course: Course | None = None) -> Students:
    """Within a course, only that course's subjects and decisions count."""
    ids = [person.pk for person in people]
    log = load_log(Event.objects.filter(student__in=ids))
    return Students.of(student_facts(people, ids, course), log)


def student_facts(
    people: Iterable[User], ids: Collection[int] | QuerySet[User], course: Course | None = None
) -> list[StudentFacts]:
    interests = grouped(Interest.objects.filter(student__in=ids).values_list("student", "subject"))
    if course is None:
        enrolments = Course.students.through.objects.filter(user__in=ids)
        courses = grouped(enrolments.values_list("user", "course"))
    else:
        courses = defaultdict(lambda: [course.pk])
    course_ids = {course.pk} if course else {pk for pks in courses.values() for pk in pks}
    taught = Course.subjects.through.objects.filter(course__in=course_ids)
    subjects = grouped(taught.values_list("course", "subject"))
    materials = Lesson.materials.through.objects.filter(lesson__course__in=course_ids)
    lesson_objects = grouped(materials.values_list("lesson__course", "learningobject"))
    decisions: dict[tuple[int, bool], list[int]] = defaultdict(list)
    decided = Decision.objects.filter(course__in=course_ids)
    for course_id, approved, object_id in decided.values_list("course", "approved", "object"):
        decisions[course_id, approved].append(object_id)

    def facts(person: User) -> StudentFacts:
        profile, own = person.preferences, courses[person.pk]
        return StudentFacts(
            id=person.pk,
            audience=Audience.TEACHERS if person.can_teach else Audience.EVERYONE,
            style=traits.Style[profile.style.upper()] if profile.style else 0,
            media=reduce(or_, map(medium_of, profile.formats), 0),
            language=traits.language_id(profile.language),
            time_limit=profile.minutes * 60 if profile.minutes else nan,
            level=DIFFICULTY.place(profile.level),
            shelves=profile.shelves,
            similarity_share=profile.similarity_share,
            reads=[traits.language_id(tag) for tag in profile.reads],
            interests=interests[person.pk],
            course_subjects=sorted({subject for pk in own for subject in subjects[pk]}),
            lesson_objects=sorted({obj for pk in own for obj in lesson_objects[pk]}),
            approved=sorted({obj for pk in own for obj in decisions[pk, True]}),
            rejected=sorted({obj for pk in own for obj in decisions[pk, False]}),
        )

    return [facts(person) for person in people]
