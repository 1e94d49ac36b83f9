"""A person's argued lists. Pages, the API and `ergo recommend` all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from django.utils import timezone

from portal.accounts.models import User
from portal.advice.facts import load_students
from portal.advice.snapshots import current_snapshot
from portal.advice.wording.scene import Names
from portal.advice.wording.voice import Voice, WordedArgument
from portal.catalogue.access import visible_objects
from portal.catalogue.models import LearningObject, Subject
from portal.courses.models import Course
from recommender.arguments.tree import Justification
from recommender.arrays import Ints
from recommender.evidence.case import Batch, Facts
from recommender.ranking import Debate, argue, candidates, shipped_program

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


def recommend(
    person: User, limit: int = DEFAULT_LIMIT, course: Course | None = None
) -> list[Recommendation]:
    """What is new to the person or, in a course, what its teachers approved."""
    return recommend_each([person], limit, course)[person.pk]


def recommend_each(
    people: Sequence[User], limit: int, course: Course | None = None
) -> dict[int, list[Recommendation]]:
    """By person's id. The people share a role."""
    batch = _batch(people, course, discovering=course is None)
    keys = batch.students.approved.keys() if course else candidates(batch, limit)
    debate = argue(batch, keys, shipped_program())
    return _justified(people, debate, debate.best(limit))


def explain(
    person: User, obj: LearningObject, course: Course | None = None
) -> Recommendation | None:
    """The arguments about one object, whether or not it is recommended."""
    batch = _batch([person], course, discovering=course is None)
    debate = argue(batch, np.array([obj.pk]), shipped_program())
    # An object that is too new for the snapshot is nobody's to see, as far as the rules know.
    known = debate.case.facts["order"].nonzero()[0]
    return next(iter(_justified([person], debate, known)[person.pk]), None)


def _batch(people: Sequence[User], course: Course | None, *, discovering: bool) -> Batch:
    today = timezone.localdate().toordinal()
    return Batch(current_snapshot(), load_students(people, course), today, discovering)


def _justified(
    people: Sequence[User], debate: Debate, pairs: Ints
) -> dict[int, list[Recommendation]]:
    case = debate.case
    justifications = [debate.justify(pair) for pair in pairs.tolist()]
    facts: list[dict[str, Facts]] = [
        {
            premise.name: debate.facts(premise.name, pair)
            for argument in justification.arguments()
            for premise in argument.premises
        }
        for pair, justification in zip(pairs.tolist(), justifications, strict=True)
    ]
    cited = [fact for found in facts for fact in found.values()]
    shown = case.object[pairs].tolist()
    # The snapshot's idea of who sees what only steers the ranking. The database has the last word.
    objects = visible_objects(people[0]).defer("text")
    names = Names(
        objects.in_bulk({*shown, *(fact.object for fact in cited if fact.object)}),
        Subject.objects.in_bulk({fact.subject for fact in cited if fact.subject}),
    )
    by_id = {person.pk: person for person in people}
    lists: dict[int, list[Recommendation]] = {pk: [] for pk in by_id}
    owners = case.students.ids[case.student[pairs]].tolist()
    for owner, object_id, justification, found in zip(
        owners, shown, justifications, facts, strict=True
    ):
        if obj := names.objects.get(object_id):
            voice = Voice(by_id[owner].preferences, obj, found, names)
            lists[owner].append(Recommendation(obj, justification, voice))
    return lists
