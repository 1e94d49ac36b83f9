"""What a course's students would be recommended, for its teachers to approve or reject."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from portal.accounts.models import User
from portal.activity.models import Dismissal, Event
from portal.catalogue.access import objects_for_students
from portal.catalogue.models import FAILURES_OF_A_DEAD_LINK, LearningObject
from portal.catalogue.saving import current_revision
from portal.core.grouping import grouped
from portal.courses.decisions import Scope
from portal.courses.guidance import Guidance, load_guidance
from portal.courses.models import Course
from portal.courses.policy import policy_of
from portal.recommendations.goal_steps import load_goals
from portal.recommendations.id_mapping import goals_in_rows, shortlists_in_ids
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.recommendations import batch_of, recommendations_of
from portal.recommendations.snapshots import current_engine
from portal.recommendations.student_facts import load_students, today
from portal.teaching.student_privacy import RedactedRecommendation, shared_courses_by_student
from recommender.arrays import (
    Bools,
    Floats,
    Ints,
    Lists,
    join,
    locate,
    lookup,
    rank_in_group,
    top_in_group,
)
from recommender.catalogue import Audience
from recommender.ranking import argue
from recommender.shortlists import shortlist

QUEUE_LENGTH = 20
DEPTHS = (10, 15, 20, 30)
MOST_ARGUED_AFRESH = 300
READERS_PER_OBJECT = 2
"""For how many students an object's reasons are worked out. Theirs stand for the rest."""
REASONS = 3
ENOUGH_APPROVED = 5


@dataclass(frozen=True)
class Suggestion:
    object: LearningObject
    reach: int
    """The number of students whose shortlist holds it, and for whom it is undecided."""
    reasons: list[str]
    is_showing: bool
    """True if it needs no approval, so the course shows it already."""


class Queue(NamedTuple):
    suggestions: list[Suggestion]
    waiting: int
    students: int
    well_served: int
    """The number of students with enough approved objects that they have not opened."""


class Entries(NamedTuple):
    """Entries on students' shortlists, with the database's ids."""

    student: Ints
    object: Ints
    score: Floats

    def only(self, kept: Bools | Ints) -> "Entries":
        return Entries._make(column[kept] for column in self)


def queue_for(teacher: User, scope: Scope) -> Queue:
    """Returns the suggestions that wait for a decision, those that reach most students first.

    They are on the course's subjects, if it has any, and are neither decided nor in a lesson.
    """
    course = scope.course
    ids = list(scope.enrolments().order_by("-pk").values_list("student", flat=True))
    if not ids or course.state == Course.State.DRAFT:
        return Queue([], 0, 0, 0)
    guidance = {pk: own for pk, (own,) in load_guidance(ids, course).items()}
    common = guidance[ids[0]]
    pairs = _waiting(_on_topic(_shortlisted(scope, ids), common), guidance)
    objects, entry, reach = np.unique(pairs.object, return_inverse=True, return_counts=True)
    order = np.lexsort((-np.bincount(entry, pairs.score), -reach))[:QUEUE_LENGTH]
    loaded = (
        objects_for_students()
        .select_related("repository")
        .defer("original")
        .in_bulk(objects[order].tolist())
    )
    reasons = _reasons(teacher, course, pairs.only(np.isin(pairs.object, list(loaded))))
    is_open = policy_of(teacher).course_filter(common).is_open
    suggestions = [
        Suggestion(
            obj,
            int(reach[index]),
            reasons.get(obj.pk, []),
            is_open or obj.repository_id in common.trusted,
        )
        for index in order
        if (obj := loaded.get(objects[index]))
    ]
    return Queue(suggestions, len(objects), len(ids), _well_served(guidance))


def _shortlisted(scope: Scope, ids: Sequence[int]) -> Entries:
    """Returns the students' shortlists from the last rebuild.

    If the course has changed since, those of its newest students are worked out afresh.
    """
    course, published = scope.course, PublishedSnapshot.objects.first()
    is_known = published and course.changed_at < published.read_at
    fresh: tuple[int, ...] = ()
    if scope.student or course.state != Course.State.PUBLISHED or not is_known:
        fresh = tuple(ids[:MOST_ARGUED_AFRESH])
    engine = current_engine()
    parts = [Entries(*shortlists_in_ids(engine.shortlists, engine.snapshot, ids[len(fresh) :]))]
    if fresh:
        # One student is quick to argue, and is shown as they are at this moment.
        argued = _argued_afresh.__wrapped__ if scope.student else _argued_afresh
        version = course.changed_at, published and published.pk, current_revision()
        parts.append(argued(course, fresh, version))
    return Entries(*map(np.concatenate, zip(*parts, strict=True)))


@lru_cache(maxsize=16)
def _argued_afresh(
    course: Course, ids: tuple[int, ...], version: tuple[datetime, object, int]
) -> Entries:
    engine = current_engine()
    snapshot, students = load_students(_people(ids), engine.snapshot, course, unlimited=True)
    goals = goals_in_rows(load_goals(ids, course), snapshot)
    found = shortlist(snapshot, engine.program, students, today(), goals)
    return Entries(*shortlists_in_ids(found, snapshot, ids))


def _people(ids: Sequence[int]) -> list[User]:
    return list(User.objects.filter(pk__in=ids).select_related("profile"))


def _on_topic(pairs: Entries, common: Guidance) -> Entries:
    catalogue = current_engine().snapshot.catalogue
    objects = catalogue.object_ids.rows(pairs.object)
    facts = lookup(catalogue.facts, objects)
    kept = (facts["audience"] == Audience.EVERYONE) & (facts["dead_link"] == 0)
    kept &= ~np.isin(objects, catalogue.canonical(catalogue.object_ids.rows(common.taught)))
    if common.subjects:
        topics, subjects = (
            catalogue.topics.take(objects),
            catalogue.subject_ids.rows(common.subjects),
        )
        kept &= np.bincount(topics.rows, np.isin(topics.items, subjects), len(kept)) > 0
    return pairs.only(kept)


def _waiting(pairs: Entries, guidance: dict[int, Guidance]) -> Entries:
    """Returns the undecided among each student's first ten, or further down once those run low."""
    decided = Lists.of((*own.approved, *own.rejected) for own in guidance.values())
    keys = join(np.array(list(guidance))[decided.rows], decided.items)
    pairs = pairs.only(np.lexsort((-pairs.score, pairs.student)))
    place, is_open = rank_in_group(pairs.student), ~np.isin(join(pairs.student, pairs.object), keys)
    for depth in DEPTHS:
        if len(np.unique(pairs.object[is_open & (place < depth)])) >= QUEUE_LENGTH:
            return pairs.only(is_open & (place < depth))
    return pairs.only(is_open)


def _reasons(teacher: User, course: Course, pairs: Entries) -> dict[int, list[str]]:
    """Returns each object's reasons for its likeliest students, as this teacher may read them."""
    if not len(pairs.object):
        return {}
    merit = pairs.score - pairs.score.min()
    pairs = pairs.only(top_in_group(pairs.object, merit, READERS_PER_OBJECT))
    engine, people = current_engine(), _people(pairs.student.tolist())
    batch = batch_of(engine, people, course, unlimited=True)
    found, students = locate(batch.students.ids, batch.snapshot.student_ids.rows(pairs.student))
    objects = batch.snapshot.catalogue.object_ids.rows(pairs.object[found])
    keys = np.sort(batch.key(students, objects)[objects < batch.width])
    ranking, shared_courses = (
        argue(batch, keys, engine.program),
        shared_courses_by_student(teacher, people),
    )
    supports = []
    for recommendation in recommendations_of(
        people, ranking, np.arange(len(keys)), reader=teacher
    ).values():
        arguments = RedactedRecommendation.of(
            recommendation, shared_courses[recommendation.writer.profile.user_id]
        ).arguments
        supports += [(a.contribution, recommendation.object.pk, a.text) for a in arguments]
    ranked = grouped(
        (pk, text) for weight, pk, text in sorted(supports, reverse=True) if weight > 0
    )
    return {pk: list(dict.fromkeys(texts))[:REASONS] for pk, texts in ranked.items()}


def _well_served(guidance: dict[int, Guidance]) -> int:
    approved = {pk for own in guidance.values() for pk in own.approved}
    usable = objects_for_students().filter(
        pk__in=approved, link_failures__lt=FAILURES_OF_A_DEAD_LINK
    )
    live = set(usable.values_list("pk", flat=True))
    opened_or_dismissed = grouped(
        pair
        for model in (Event, Dismissal)
        for pair in model.objects.filter(student__in=guidance, object__in=live)
        .values_list("student", "object")
        .order_by()
        .distinct()
    )
    left = (
        live.intersection(own.approved).difference(opened_or_dismissed[pk])
        for pk, own in guidance.items()
    )
    return sum(len(objects) >= ENOUGH_APPROVED for objects in left)
