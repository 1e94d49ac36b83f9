"""People and their events as the recommender's facts."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache, reduce
from itertools import compress
from math import nan
from operator import or_
from typing import Any

import numpy as np
from django.db.models import QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from portal.accounts.models import Profile, User
from portal.activity.models import Dismissal, Event
from portal.assessment.attempts import pending_refreshers
from portal.assessment.models import Refresher
from portal.catalogue.vocabularies import DIFFICULTY
from portal.core.grouping import chunks, grouped
from portal.core.queries import as_array
from portal.core.site import site_settings
from portal.courses.guidance import Guidance, Ids, load_guidance
from portal.courses.models import Course
from portal.courses.policy import CoursePolicy
from portal.paths.models import LikedObject
from portal.profiles.models import Interest
from portal.recommendations.id_mapping import with_students
from portal.recommendations.object_facts import medium_of
from portal.recommendations.student_tables import tables_to_read
from recommender import traits
from recommender.catalogue import Audience
from recommender.history import FULL_PROGRESS, Log
from recommender.snapshot import Snapshot
from recommender.students import ALWAYS_USED, StudentFacts, Students

LOG_COLUMNS = ("pk", "student", "object", "time", "progress", "rating", "device")
MOST_LIKED = 12
FEEDBACK_ARGUES_FOR = timedelta(days=30)
"""How long "too hard", "I know this" and a liked path argue for other objects."""

FactsByStudent = dict[int, dict[str, Any]]
"""Some of the facts, by student and then by name."""


def today() -> int:
    return timezone.localdate().toordinal()


def load_log(events: QuerySet[Event]) -> Log:
    return Log.from_table(as_array(events.values_list(*LOG_COLUMNS), len(LOG_COLUMNS), float))


def _events(ids: Ids) -> QuerySet[Event, Any]:
    return Event.objects.filter(student__in=ids).values_list(*LOG_COLUMNS)


def _interests(ids: Ids) -> QuerySet[Interest, Any]:
    return Interest.objects.filter(student__in=ids).values_list("student", "is_muted", "subject")


def _dismissed(ids: Ids) -> QuerySet[Dismissal, Any]:
    return Dismissal.objects.filter(student__in=ids).values_list(
        "student", "object", "reason", "at"
    )


def _liked(ids: Ids) -> QuerySet[LikedObject, Any]:
    return LikedObject.objects.filter(student__in=ids).values_list("student", "object", "at")


def _finished(students: set[int], objects: set[int]) -> QuerySet[Event, Any]:
    events = Event.objects.filter(student__in=students, progress__gte=FULL_PROGRESS)
    by_resource = events.annotate(first=Coalesce("object__copy_of", "object"))
    return by_resource.filter(first__in=objects).values_list("student", "first")


def load_students(
    people: Sequence[User],
    snapshot: Snapshot,
    course: Course | None = None,
    *,
    unlimited: bool = False,
) -> tuple[Snapshot, Students]:
    """Returns the snapshot with a row for each person, and their facts and events in its rows."""
    ids = [person.pk for person in people]
    log = Log.from_table(np.array(list(_events(ids)), float))
    facts = student_facts(people, ids, course, unlimited=unlimited)
    return with_students(snapshot, as_students(facts, log))


def as_students(facts: Sequence[StudentFacts], log: Log) -> Students:
    """Joins facts and events.

    Of a student who turned personalisation off, it keeps only what not to offer again.
    """
    impersonal = [one.id for one in facts if not one.is_personal]
    if not impersonal:
        return Students.of(facts, log)

    def with_record(one: StudentFacts) -> StudentFacts:
        own = log.of(np.array([one.id]))
        finished = [*one.finished, *own.object[own.progress >= FULL_PROGRESS].tolist()]
        return replace(one, seen=own.object.tolist(), finished=finished)

    facts = [one if one.is_personal else with_record(one) for one in facts]
    return Students.of(facts, log.take(np.flatnonzero(~np.isin(log.student, impersonal))))


def student_facts(
    people: Iterable[User],
    ids: Ids,
    course: Course | None = None,
    *,
    unlimited: bool = False,
) -> list[StudentFacts]:
    """Loads each person's facts, with the database's ids.

    Within a course, only that course counts. `unlimited` lifts any need for approval.
    """
    guidance, tables = load_guidance(ids, course), tables_to_read(ids)
    sources = (
        _course_facts(guidance, course),
        _pins(guidance),
        _dismissals(ids) if Dismissal in tables else {},
        _liked_in_explorations(ids) if LikedObject in tables else {},
        _refreshers(ids, course) if Refresher in tables else {},
    )
    interests = _interests(ids) if Interest in tables else ()
    chosen = grouped(((student, is_muted), pk) for student, is_muted, pk in interests)
    is_reviewed = bool(course and course.review == Course.Review.FIRST)
    is_limited = not unlimited and site_settings().approved_only
    blank, found = _blank_facts(), []
    for person in people:
        profile = _profile_facts(person.profile) if hasattr(person, "profile") else blank
        told = {name: own for source in sources for name, own in source.get(person.pk, {}).items()}
        facts = replace(
            profile,
            id=person.pk,
            audience=Audience.TEACHERS if person.can_teach else Audience.EVERYONE,
            needs_approval=(is_reviewed and not unlimited) or (is_limited and not person.can_teach),
            interests=chosen.get((person.pk, False), ()),
            muted=chosen.get((person.pk, True), ()),
            **told,
        )
        found.append(facts if facts.is_personal else _impersonal(facts))
    return found


def _impersonal(facts: StudentFacts) -> StudentFacts:
    """Returns what is still used of a student who has turned personalisation off."""
    return replace(facts.only(ALWAYS_USED), finished=facts.known)


@cache
def _blank_facts() -> StudentFacts:
    return _profile_facts(Profile())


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
        is_personal=profile.is_personal,
        reads=[traits.language_id(tag) for tag in profile.reads],
    )


def _course_facts(guidance: Mapping[int, list[Guidance]], within: Course | None) -> FactsByStudent:
    # Classmates share their guidance, so it is merged once for all of them.
    merged: dict[tuple[int, ...], dict[str, Any]] = {}

    def facts(courses: list[Guidance]) -> dict[str, Any]:
        if (key := tuple(map(id, courses))) not in merged:
            merged[key] = CoursePolicy(courses).ranking_facts(in_course=within is not None)
        return merged[key]

    return {student: facts(courses) for student, courses in guidance.items()}


def _pins(guidance: Mapping[int, list[Guidance]]) -> FactsByStudent:
    """Returns the pinned objects that each student has yet to finish."""
    pins = {
        (student, obj)
        for student, courses in guidance.items()
        for one in courses
        if not one.is_archived
        for obj in one.pinned
    }
    for chunk in chunks(sorted(pins), 5000):
        students, objects = map(set, zip(*chunk, strict=True))
        pins -= set(_finished(students, objects))
    return {student: {"pinned": objects} for student, objects in grouped(sorted(pins)).items()}


def _dismissals(ids: Ids) -> FactsByStudent:
    told: FactsByStudent = defaultdict(lambda: defaultdict(list))
    lately = timezone.now() - FEEDBACK_ARGUES_FOR
    for student, obj, reason, at in _dismissed(ids):
        lists = {
            "dismissed": True,
            "uninteresting": reason == Dismissal.Reason.UNINTERESTING,
            "too_hard": reason == Dismissal.Reason.TOO_HARD and at > lately,
            "known": reason == Dismissal.Reason.KNOWN,
            "newly_known": reason == Dismissal.Reason.KNOWN and at > lately,
        }
        for name in compress(lists, lists.values()):
            told[student][name].append(obj)
    return told


def _liked_in_explorations(ids: Ids) -> FactsByStudent:
    lately = timezone.now() - FEEDBACK_ARGUES_FOR
    found = grouped((student, obj) for student, obj, at in _liked(ids) if at > lately)
    return {student: {"explored": objects[:MOST_LIKED]} for student, objects in found.items()}


def _refreshers(ids: Ids, within: Course | None) -> FactsByStudent:
    told: FactsByStudent = defaultdict(lambda: defaultdict(list))
    for one in pending_refreshers(ids):
        if within is None or one.quiz.lesson.course_id == within.pk:
            name = "groundwork" if one.is_prerequisite else "revision"
            told[one.student_id][name].append(one.object_id)
    return told
