"""Database rows as the recommender's facts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import reduce
from math import nan
from operator import or_

import numpy as np
from django.db import connection
from django.db.models import QuerySet

from portal.accounts.models import User
from portal.activity.models import Event, Interest
from portal.catalogue.kinds import Kind, kind_of
from portal.catalogue.models import LearningObject, Subject
from portal.catalogue.saving import Tag
from portal.catalogue.vocabularies import COST, STATUS, STRUCTURE, Vocabulary, language_tag
from portal.core.grouping import grouped
from portal.courses.models import Course, Decision
from recommender import traits
from recommender.catalogue import Audience, Catalogue, ObjectFacts
from recommender.history import Log
from recommender.students import StudentFacts, Students

EVENTS_PER_FETCH = 50_000


def with_objects(catalogue: Catalogue, objects: QuerySet[LearningObject]) -> Catalogue:
    rows = list(
        objects.values_list(
            *(
                "pk",
                "identifier",
                "visibility",
                "repository__is_enabled",
                "repository__is_licensed",
            ),
            *("language", "format", "types", "interactivity_type", "structure", "status", "cost"),
            *("quality", "date", "learning_time", "duration"),
            named=True,
        )
    )
    tags = Tag.objects.filter(learningobject__in=objects.values("pk"))
    subjects = grouped(tags.values_list("learningobject", "subject"))
    facts = []
    for row in rows:
        kind = kind_of(row.format, row.types)
        styles = (traits.STYLES_BY_RESOURCE_TYPE.get(term, 0) for term in row.types)
        audience = Audience.EVERYONE if row.visibility == "everyone" else Audience.TEACHERS
        facts.append(
            ObjectFacts(
                id=row.pk,
                identifier=row.identifier,
                subjects=subjects[row.pk],
                audience=audience if row.repository__is_enabled else Audience.NOBODY,
                language=traits.language_id(language_tag(row.language) or ""),
                medium=_medium(kind),
                resource_styles=reduce(or_, styles, traits.STYLES_BY_MEDIUM.get(kind, 0)),
                interactivity_styles=traits.STYLES_BY_INTERACTIVITY.get(row.interactivity_type, 0),
                atomic=_is(row.structure, STRUCTURE, "atomic"),
                final=_is(row.status, STATUS, "final", "revised"),
                paid=_is(row.cost, COST, "yes"),
                licensed=row.repository__is_licensed,
                quality=nan if row.quality is None else row.quality,
                day=row.date.toordinal() if row.date else nan,
                seconds=row.learning_time or row.duration or nan,
            )
        )
    parents = Subject.objects.exclude(parent=None).values_list("pk", "parent")
    return catalogue.updated(facts, dict(parents))


def load_texts() -> dict[int, str]:
    """The title counts twice."""
    rows = LearningObject.objects.values_list("pk", "title", "keywords", "description")
    return {
        pk: " ".join((title, title, *keywords, description))
        for pk, title, keywords, description in rows.iterator()
    }


def load_log(events: QuerySet[Event]) -> Log:
    columns = events.values_list("pk", "student", "object", "time", "progress", "rating")
    parts = [np.empty((0, 6))]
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
            media=reduce(or_, map(_medium, profile.formats), 0),
            language=traits.language_id(profile.language),
            time_limit=profile.minutes * 60 if profile.minutes else nan,
            reads=[traits.language_id(tag) for tag in profile.reads],
            interests=interests[person.pk],
            course_subjects=sorted({subject for pk in own for subject in subjects[pk]}),
            approved=sorted({obj for pk in own for obj in decisions[pk, True]}),
            rejected=sorted({obj for pk in own for obj in decisions[pk, False]}),
        )

    return [facts(person) for person in people]


def _medium(kind: str) -> int:
    return 0 if kind == Kind.OTHER else traits.Medium[kind.upper()]


def _is(value: str, vocabulary: Vocabulary, *terms: str) -> float:
    return float(value in terms) if value in vocabulary.labels else nan
