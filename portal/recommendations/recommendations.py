"""A person's argued lists. Pages, the API and `ergo recommend` all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from portal.accounts.devices import DeviceInUse
from portal.accounts.models import User
from portal.assessment.attempts import pending_refreshers
from portal.catalogue.containers import container_bits
from portal.catalogue.models import LearningObject, Subject
from portal.courses.access import summaries
from portal.courses.guidance import load_guidance
from portal.courses.models import Course
from portal.courses.policy import policies_of, policy_of
from portal.paths.models import Goal
from portal.recommendations.goal_steps import load_goals
from portal.recommendations.id_mapping import (
    course_filter_in_rows,
    facts_in_ids,
    goals_in_rows,
    with_students,
)
from portal.recommendations.snapshots import Engine, current_engine
from portal.recommendations.student_facts import load_students, student_facts, today
from portal.recommendations.wording.context import Names
from portal.recommendations.wording.sentences import SentenceWriter, WordedArgument
from recommender.arguments.program import Program
from recommender.arguments.tree import Justification
from recommender.arrays import Ints, distinct, lookup
from recommender.batch import ANY_DEVICE, Batch, DeviceFacts
from recommender.batching import make_batch
from recommender.course_filter import CourseFilter
from recommender.history import NO_EVENTS, Relation
from recommender.method import Facts
from recommender.ranking import Ranking, argue, find_candidates
from recommender.related import rank_related
from recommender.students import LIMITS, Students

DEFAULT_LIMIT = 10
MAX_LIMIT = 100


@dataclass(frozen=True)
class Recommendation:
    """An object with its arguments.

    Sentences are worded when first read, in the active language.
    """

    object: LearningObject
    justification: Justification
    writer: SentenceWriter

    @property
    def score(self) -> float:
        return self.justification.score

    @cached_property
    def reason(self) -> str:
        return self.writer.reason(self.justification)

    @cached_property
    def arguments(self) -> list[WordedArgument]:
        return self.writer.arguments(self.justification)

    @property
    def peers(self) -> set[int]:
        """The students whose activity suggested it."""
        return {peer for facts in self.writer.facts.values() for peer in facts.peers}


def recommend(
    person: User,
    limit: int = DEFAULT_LIMIT,
    course: Course | None = None,
    device: DeviceFacts = ANY_DEVICE,
) -> list[Recommendation]:
    return recommendation_list(person, limit, course, device).recommendations


class RecommendationList(NamedTuple):
    recommendations: list[Recommendation]
    withheld: int
    """How many more would be on the list, if the device could play them."""


def recommendation_list(
    person: User, limit: int, course: Course | None, device: DeviceFacts
) -> RecommendationList:
    """Returns a person's list: what is new to them or, in a course, what its teachers allow."""
    engine = current_engine()
    batch = batch_of(engine, [person], course, device)
    keys = find_candidates(batch, engine.program, limit)
    if course:
        keys = distinct(np.concatenate((keys, batch.keys_of(batch.students.approved))))
    ranking = argue(batch, keys, engine.program)
    among = _course_filter(course, person, engine).suggests(ranking.candidates) if course else True
    shown = ranking.best(limit, among)
    found = recommendations_of([person], ranking, shown)
    return RecommendationList(list(found.values()), ranking.withheld(shown, limit, among))


def recommend_each(
    people: Sequence[User], limit: int, program: Program | None = None
) -> dict[int, list[Recommendation]]:
    """Returns each person's list, by their id. `program` replaces the published one."""
    engine = current_engine()
    program = program or engine.program
    batch = batch_of(engine, people)
    ranking = argue(batch, find_candidates(batch, program, limit), program)
    lists: dict[int, list[Recommendation]] = {person.pk: [] for person in people}
    for recommendation in recommendations_of(people, ranking, ranking.best(limit)).values():
        lists[recommendation.writer.profile.user_id].append(recommendation)
    return lists


def _course_filter(course: Course, person: User, engine: Engine) -> CourseFilter:
    (guidance,) = load_guidance([person.pk], course)[person.pk]
    return course_filter_in_rows(
        policy_of(person).course_filter(guidance), engine.snapshot.catalogue
    )


def related_to(
    reader: User,
    object_ids: Sequence[int],
    limit: int,
    device: DeviceFacts = ANY_DEVICE,
    course: Course | None = None,
) -> list[Recommendation]:
    """Returns objects related to these. Within a course, only what its teachers allow."""
    engine = current_engine()
    (facts,) = student_facts([reader], [reader.pk], course)
    snapshot, student = with_students(engine.snapshot, Students.of([facts.only(LIMITS)], NO_EVENTS))
    objects = snapshot.catalogue.object_ids.rows(object_ids)
    # The learned weights predict a student's next step, which is another question.
    ranking = rank_related(snapshot, engine.declared, student, objects, limit, today(), device)
    return list(
        recommendations_of([reader], ranking, ranking.best(limit), Relation.IN_VIEW).values()
    )


def explain(
    person: User,
    obj: LearningObject,
    course: Course | None = None,
    device: DeviceFacts = ANY_DEVICE,
    reader: User | None = None,
) -> Recommendation | None:
    """Returns the arguments about one object, or None if it is too new to be ranked."""
    engine = current_engine()
    catalogue = engine.snapshot.catalogue
    row = catalogue.object_ids.rows([obj.pk])
    if not lookup(catalogue.facts["order"], row).any():
        return None
    ranking = argue(batch_of(engine, [person], course, device), row, engine.program)
    return recommendations_of([person], ranking, np.array([0]), reader=reader).get(0)


def batch_of(
    engine: Engine,
    people: Sequence[User],
    course: Course | None = None,
    device: DeviceFacts = ANY_DEVICE,
    *,
    unlimited: bool = False,
) -> Batch:
    """Loads people as a batch. `unlimited` lifts any need for teachers' approval."""
    snapshot, students = load_students(people, engine.snapshot, course, unlimited=unlimited)
    goals = goals_in_rows(load_goals([person.pk for person in people], course), snapshot)
    # A course's page keeps what was approved, after the student has opened it.
    discovering = course is None or unlimited
    return make_batch(
        snapshot, engine.program, students, today(), goals, device, discovering=discovering
    )


def plain_batch(engine: Engine, person: User, device: DeviceFacts) -> Batch:
    """Loads one person as a batch, without planning their goals."""
    snapshot, students = load_students([person], engine.snapshot)
    return make_batch(snapshot, engine.program, students, today(), device=device)


def device_facts(device: DeviceInUse) -> DeviceFacts:
    return DeviceFacts(device.logged_kind or 0, container_bits(device.unplayable), device.is_slow)


def recommendations_of(
    people: Sequence[User],
    ranking: Ranking,
    pairs: Ints,
    relation: Relation | None = None,
    reader: User | None = None,
) -> dict[int, Recommendation]:
    """Turns ranked pairs into recommendations, by pair and in the order of `pairs`.

    `reader` is a teacher who is viewing the students' lists.
    """
    snapshot = ranking.candidates.snapshot
    justifications = {pair: ranking.justify(pair) for pair in pairs.tolist()}
    facts: dict[int, dict[str, Facts]] = {pair: {} for pair in justifications}
    for pair, justification in justifications.items():
        for argument in justification.arguments:
            for name, _ in argument.premises:
                found = facts_in_ids(ranking.facts(name, pair), snapshot)
                facts[pair][name] = found._replace(relation=relation) if relation else found

    cited = [fact for found in facts.values() for fact in found.values()]
    subjects = {pk for f in cited for pk in (f.subject, f.known_subject, f.common_subject) if pk}
    shown = snapshot.catalogue.object_ids.ids(ranking.candidates.object[pairs]).tolist()
    named = {*shown, *(fact.object for fact in cited if fact.object)}
    objects = summaries(named)
    is_revising = len(ranking.candidates.students.groundwork.items) + len(
        ranking.candidates.students.revision.items
    )
    refreshers = pending_refreshers([person.pk for person in people]) if is_revising else []
    names = Names(
        objects,
        Subject.objects.in_bulk(subjects),
        {(one.student_id, one.object_id): one.quiz for one in refreshers},
        Goal.objects.select_related("object", "subject").in_bulk({f.goal for f in cited} - {0}),
    )
    policies = policies_of([reader] if reader else people)
    profiles = {person.pk: person.preferences for person in people}
    owners = snapshot.student_ids.ids(
        ranking.candidates.students.ids[ranking.candidates.student[pairs]]
    ).tolist()
    worded = {}
    for pair, owner, pk in zip(justifications, owners, shown, strict=True):
        # The snapshot may be out of date about who sees what, so the policy has the last word.
        policy = policies[reader.pk if reader else owner]
        own = {pk, *(fact.object for fact in facts[pair].values())} & objects.keys()
        visible = {one: objects[one] for one in own if policy.admits(objects[one])}
        if obj := visible.get(pk):
            writer = SentenceWriter(
                profiles[owner], obj, facts[pair], names._replace(objects=visible)
            )
            worded[pair] = Recommendation(obj, justifications[pair], writer)
    return worded
