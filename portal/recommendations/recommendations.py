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
from portal.recommendations.goal_steps import with_goal_steps
from portal.recommendations.snapshots import Engine, current_engine
from portal.recommendations.student_facts import load_students, student_facts, today
from portal.recommendations.wording.scene import Names
from portal.recommendations.wording.voice import Voice, WordedArgument
from recommender.arguments.program import Program
from recommender.arguments.tree import Justification
from recommender.arrays import Ints, distinct
from recommender.evidence.batch import ANY_DEVICE, Batch, Equipment
from recommender.evidence.case import Facts
from recommender.history import Relation
from recommender.ranking import Debate, argue, candidates
from recommender.related import relate
from recommender.syllabus import Syllabus

DEFAULT_LIMIT = 10
MAX_LIMIT = 100


@dataclass(frozen=True)
class Recommendation:
    """Its sentences are worded when first read, in the language that is active then."""

    object: LearningObject
    justification: Justification
    voice: Voice

    @property
    def score(self) -> float:
        return self.justification.score

    @cached_property
    def reason(self) -> str:
        return self.voice.reason(self.justification)

    @cached_property
    def arguments(self) -> list[WordedArgument]:
        return self.voice.arguments(self.justification)

    @property
    def peers(self) -> set[int]:
        """Those on whose word it was suggested."""
        return {peer for facts in self.voice.facts.values() for peer in facts.peers}


def recommend(
    person: User,
    limit: int = DEFAULT_LIMIT,
    course: Course | None = None,
    device: Equipment = ANY_DEVICE,
) -> list[Recommendation]:
    return advise(person, limit, course, device).recommendations


class Advice(NamedTuple):
    recommendations: list[Recommendation]
    withheld: int
    """How many more would be on the list, if the device could play them."""


def advise(person: User, limit: int, course: Course | None, device: Equipment) -> Advice:
    """What is new to the person or, in a course, what its teachers allow."""
    engine = current_engine()
    batch = batch_of(engine, [person], course, device)
    keys = candidates(batch, engine.program, limit)
    if course:
        keys = distinct(np.concatenate((keys, batch.keys_of(batch.students.approved))))
    debate = argue(batch, keys, engine.program)
    among = syllabus_in(course, person).suggests(debate.case) if course else True
    shown = debate.best(limit, among)
    found = justified([person], debate, shown)
    return Advice(list(found.values()), debate.withheld(shown, limit, among))


def recommend_each(
    people: Sequence[User], limit: int, program: Program | None = None
) -> dict[int, list[Recommendation]]:
    """By student's id. `program` replaces the published one."""
    engine = current_engine()
    program = program or engine.program
    batch = batch_of(engine, people)
    debate = argue(batch, candidates(batch, program, limit), program)
    lists: dict[int, list[Recommendation]] = {person.pk: [] for person in people}
    for advice in justified(people, debate, debate.best(limit)).values():
        lists[advice.voice.profile.user_id].append(advice)
    return lists


def syllabus_in(course: Course, person: User) -> Syllabus:
    (guidance,) = load_guidance([person.pk], course)[person.pk]
    return policy_of(person).syllabus(guidance)


def related_to(
    reader: User,
    object_ids: Sequence[int],
    limit: int,
    device: Equipment = ANY_DEVICE,
    course: Course | None = None,
) -> list[Recommendation]:
    """Within a course, only what its teachers allow."""
    engine = current_engine()
    (facts,) = student_facts([reader], [reader.pk], course)
    # The learned weights predict a student's next step, which is another question.
    debate = relate(engine.snapshot, engine.declared, facts, object_ids, limit, today(), device)
    return list(justified([reader], debate, debate.best(limit), Relation.IN_VIEW).values())


def explain(
    person: User,
    obj: LearningObject,
    course: Course | None = None,
    device: Equipment = ANY_DEVICE,
    reader: User | None = None,
) -> Recommendation | None:
    """The arguments about one object, recommended or not. None if it is too new to weigh."""
    engine = current_engine()
    catalogue = engine.snapshot.catalogue
    if obj.pk >= len(catalogue) or not catalogue.facts["order"][obj.pk]:
        return None
    debate = argue(batch_of(engine, [person], course, device), np.array([obj.pk]), engine.program)
    return justified([person], debate, np.array([0]), reader=reader).get(0)


def batch_of(
    engine: Engine,
    people: Sequence[User],
    course: Course | None = None,
    device: Equipment = ANY_DEVICE,
    *,
    unlimited: bool = False,
) -> Batch:
    students = load_students(people, engine.snapshot.catalogue, course, unlimited=unlimited)
    # A course's page keeps what was approved, after the student has opened it.
    batch = Batch(engine.snapshot, students, today(), course is None or unlimited, device)
    return with_goal_steps(batch, engine.program, course)


def plain_batch(engine: Engine, person: User, device: Equipment) -> Batch:
    """Before any goal is planned."""
    students = load_students([person], engine.snapshot.catalogue)
    return Batch(engine.snapshot, students, today(), device=device)


def equipment_of(device: DeviceInUse) -> Equipment:
    return Equipment(device.logged_kind or 0, container_bits(device.unplayable), device.is_slow)


def justified(
    people: Sequence[User],
    debate: Debate,
    pairs: Ints,
    relation: Relation | None = None,
    reader: User | None = None,
) -> dict[int, Recommendation]:
    """By pair, in the order of `pairs`. `reader` is a teacher looking over their shoulders."""
    justifications = {pair: debate.justify(pair) for pair in pairs.tolist()}
    facts: dict[int, dict[str, Facts]] = {pair: {} for pair in justifications}
    for pair, justification in justifications.items():
        for argument in justification.arguments:
            for name, _ in argument.premises:
                found = debate.facts(name, pair)
                facts[pair][name] = found._replace(relation=relation) if relation else found

    cited = [fact for found in facts.values() for fact in found.values()]
    subjects = {pk for f in cited for pk in (f.subject, f.known_subject, f.common_subject) if pk}
    shown = debate.case.object[pairs].tolist()
    named = {*shown, *(fact.object for fact in cited if fact.object)}
    objects = summaries(named)
    is_revising = len(debate.case.students.groundwork.items) + len(
        debate.case.students.revision.items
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
    owners = debate.case.students.ids[debate.case.student[pairs]].tolist()
    worded = {}
    for pair, owner, pk in zip(justifications, owners, shown, strict=True):
        # The snapshot may be out of date about who sees what, so the policy has the last word.
        policy = policies[reader.pk if reader else owner]
        own = {pk, *(fact.object for fact in facts[pair].values())} & objects.keys()
        visible = {one: objects[one] for one in own if policy.admits(objects[one])}
        if obj := visible.get(pk):
            voice = Voice(profiles[owner], obj, facts[pair], names._replace(objects=visible))
            worded[pair] = Recommendation(obj, justifications[pair], voice)
    return worded
