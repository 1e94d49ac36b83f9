"""A person's argued lists. Pages, the API and `ergo recommend` all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from portal.accounts.models import User
from portal.advice.snapshots import Engine, current_engine
from portal.advice.student_facts import load_students, student_facts, today
from portal.advice.wording.clusters import cluster_name
from portal.advice.wording.scene import Names
from portal.advice.wording.voice import Voice, WordedArgument
from portal.catalogue.access import visible_objects
from portal.catalogue.models import SUMMARY_FIELDS, LearningObject, Subject
from portal.courses.models import Course
from recommender.arguments.program import Program
from recommender.arguments.tree import Justification
from recommender.arrays import Ints
from recommender.evidence.batch import Batch
from recommender.evidence.case import Facts
from recommender.history import Relation
from recommender.ranking import Debate, argue, candidates
from recommender.related import relate
from recommender.shelving import shelve
from recommender.tables.clusters import Description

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


class Shelf(NamedTuple):
    subject: Subject | None
    name: str
    """For a catalogue without subjects."""
    recommendations: list[Recommendation]


def recommend(
    person: User, limit: int = DEFAULT_LIMIT, course: Course | None = None, device: int = 0
) -> list[Recommendation]:
    """What is new to the person or, in a course, what its teachers approved."""
    return recommend_each([person], limit, course, device)[person.pk]


def recommend_each(
    people: Sequence[User],
    limit: int,
    course: Course | None = None,
    device: int = 0,
    program: Program | None = None,
) -> dict[int, list[Recommendation]]:
    """By person's id. The people share a role. `program` replaces the published one."""
    engine = current_engine()
    program = program or engine.program
    batch = _batch(engine, people, course, device)
    keys = batch.keys_of(batch.students.approved) if course else candidates(batch, program, limit)
    debate = argue(batch, keys, program)
    lists: dict[int, list[Recommendation]] = {person.pk: [] for person in people}
    for advice in justified(people, debate, debate.best(limit)).values():
        lists[advice.voice.profile.user_id].append(advice)
    return lists


def home_lists(person: User) -> tuple[list[Recommendation], list[Shelf]]:
    """The list that `recommend` gives, and a shelf for each of the person's top categories."""
    engine = current_engine()
    batch = _batch(engine, [person])
    debate, main, shelves = shelve(
        batch, engine.program, DEFAULT_LIMIT, person.preferences.shelf_length
    )
    found = justified([person], debate, np.concatenate((main, *shelves.values())))
    content = engine.snapshot.content
    subject_ids = content.categories.subjects.tolist()
    subjects = Subject.objects.in_bulk([subject_ids[category] for category in shelves])

    def listed(pairs: Ints) -> list[Recommendation]:
        return [found[pair] for pair in pairs.tolist() if pair in found]

    def shelf(category: int) -> Shelf:
        if subject := subjects.get(subject_ids[category]):
            return Shelf(subject, "", listed(shelves[category]))
        description = Description(*content.clusters.descriptions[category].tolist())
        return Shelf(None, cluster_name(description), listed(shelves[category]))

    return listed(main), [shelf(category) for category in shelves]


def related_to(reader: User, object_ids: Sequence[int], limit: int) -> list[Recommendation]:
    engine = current_engine()
    (facts,) = student_facts([reader], [reader.pk])
    firsts = engine.snapshot.catalogue.firsts(np.array(object_ids, np.int64)).tolist()
    # The learned weights predict a student's next step, which is another question.
    debate = relate(engine.snapshot, engine.declared, facts, firsts, limit, today())
    return list(justified([reader], debate, debate.best(limit), Relation.IN_VIEW).values())


def explain(
    person: User, obj: LearningObject, course: Course | None = None
) -> Recommendation | None:
    """The arguments about one object, recommended or not. None if it is too new to weigh."""
    engine = current_engine()
    catalogue = engine.snapshot.catalogue
    if obj.pk >= len(catalogue) or not catalogue.facts["order"][obj.pk]:
        return None
    debate = argue(_batch(engine, [person], course), np.array([obj.pk]), engine.program)
    return justified([person], debate, np.array([0])).get(0)


def _batch(
    engine: Engine, people: Sequence[User], course: Course | None = None, device: int = 0
) -> Batch:
    return Batch(
        engine.snapshot,
        load_students(people, engine.snapshot.catalogue, course),
        today(),
        course is None,
        device,
    )


def justified(
    people: Sequence[User], debate: Debate, pairs: Ints, relation: Relation | None = None
) -> dict[int, Recommendation]:
    """By pair, in the order of `pairs`."""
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
    # The snapshot's idea of who sees what only steers the ranking. The database has the last word.
    objects = visible_objects(people[0]).only(*SUMMARY_FIELDS)
    names = Names(
        objects.in_bulk({*shown, *(fact.object for fact in cited if fact.object)}),
        Subject.objects.in_bulk(subjects),
    )
    profiles = {person.pk: person.preferences for person in people}
    owners = debate.case.students.ids[debate.case.student[pairs]].tolist()
    return {
        pair: Recommendation(
            obj, justifications[pair], Voice(profiles[owner], obj, facts[pair], names)
        )
        for pair, owner, object_id in zip(justifications, owners, shown, strict=True)
        if (obj := names.objects.get(object_id))
    }
