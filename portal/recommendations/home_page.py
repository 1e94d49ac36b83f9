"""A student's home page: continue, for you, by course and by subject, with no object twice."""

from typing import NamedTuple

import numpy as np

from portal.accounts.models import User
from portal.activity.progress import ObjectProgress, unfinished
from portal.catalogue.models import LearningObject, Subject
from portal.courses.access import attended_courses, visible_summaries
from portal.courses.models import Course
from portal.courses.policy import policy_of
from portal.recommendations.id_mapping import category_subject_ids, course_filter_in_rows
from portal.recommendations.recommendations import (
    DEFAULT_LIMIT,
    Recommendation,
    batch_of,
    recommendations_of,
)
from portal.recommendations.snapshots import current_engine
from portal.recommendations.wording.clusters import cluster_name
from recommender.arrays import Ints
from recommender.batch import ANY_DEVICE, DeviceFacts
from recommender.shelving import shelve

TO_CONTINUE = 3


class Shelf(NamedTuple):
    subject: Subject | None
    name: str
    """For a catalogue without subjects."""
    recommendations: list[Recommendation]


class Home(NamedTuple):
    unfinished: list[tuple[LearningObject, ObjectProgress]]
    for_you: list[Recommendation]
    """The list that `recommend` gives."""
    withheld: int
    courses: list[tuple[Course, list[Recommendation]]]
    archived: list[Course]
    shelves: list[Shelf]
    notes: dict[int, str]
    """Teachers' notes on what they pinned."""

    @property
    def recommendations(self) -> list[Recommendation]:
        lists = [self.for_you, *(own for _course, own in self.courses)]
        lists += [shelf.recommendations for shelf in self.shelves]
        return [recommendation for own in lists for recommendation in own]


def home_of(person: User, device: DeviceFacts = ANY_DEVICE) -> Home:
    engine = current_engine()
    catalogue, content = engine.snapshot.catalogue, engine.snapshot.content
    policy = policy_of(person)
    guidance = {one.course: one for one in policy.courses}
    attended = list(attended_courses(person).filter(pk__in=guidance))
    current = [course for course in attended if course.state == Course.State.PUBLISHED]
    ranking, main, by_course, by_category = shelve(
        batch_of(engine, [person], device=device),
        engine.program,
        DEFAULT_LIMIT,
        person.preferences.shelf_length,
        [
            course_filter_in_rows(policy.course_filter(guidance[course.pk]), catalogue)
            for course in current
        ],
    )
    found = recommendations_of(
        [person], ranking, np.concatenate((main, *by_course, *by_category.values()))
    )
    subject_ids = category_subject_ids(engine.snapshot)
    subjects = Subject.objects.in_bulk([subject_ids[category] for category in by_category])

    def listed(pairs: Ints) -> list[Recommendation]:
        return [found[pair] for pair in pairs.tolist() if pair in found]

    def shelf(category: int) -> Shelf:
        if subject := subjects.get(subject_ids[category]):
            return Shelf(subject, "", listed(by_category[category]))
        description = content.clusters.description(category)
        return Shelf(None, cluster_name(description), listed(by_category[category]))

    elsewhere = {recommendation.object.pk for recommendation in found.values()}
    elsewhere.update(pk for one in guidance.values() for pk in one.rejected)
    return Home(
        unfinished=_to_continue(person, elsewhere),
        for_you=listed(main),
        withheld=ranking.withheld(main, DEFAULT_LIMIT),
        courses=list(zip(current, map(listed, by_course), strict=True)),
        archived=[course for course in attended if course not in current],
        shelves=[shelf(category) for category in by_category],
        notes={pk: note for c in current for pk, note in guidance[c.pk].pinned.items() if note},
    )


def _to_continue(person: User, besides: set[int]) -> list[tuple[LearningObject, ObjectProgress]]:
    begun = unfinished(person)
    if not begun:
        return []
    objects = visible_summaries(person, begun)
    found = []
    for pk, object_progress in begun.items():
        if (obj := objects.get(pk)) and (obj.copy_of_id or pk) not in besides:
            besides.add(obj.copy_of_id or pk)
            found.append((obj, object_progress))
    return found[:TO_CONTINUE]
