"""Search: the database finds the matches, arrays count the facets, and arguments give the order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from portal.accounts.models import User
from portal.catalogue.listing import current_listing
from portal.catalogue.models import LearningObject
from portal.courses.access import visible_summaries
from portal.courses.policy import policy_of
from portal.recommendations.recommendations import Recommendation, batch_of, justified
from portal.recommendations.snapshots import current_engine
from portal.search.facets import Facet, Facets
from portal.search.matching import match
from recommender.arrays import Ints
from recommender.evidence.batch import ANY_DEVICE, Equipment
from recommender.ranking import Debate
from recommender.searching import order_matches


@dataclass(frozen=True)
class Result:
    object: LearningObject
    advice: Recommendation | None
    """None for a match too far down, or too new, to have been argued."""


@dataclass(frozen=True)
class Results:
    total: int
    results: list[Result]
    facets: list[Facet]


@dataclass(frozen=True)
class Ranking:
    person: User
    ordered: Ints
    debate: Debate
    facets: Facets

    def results(self, ids: Sequence[int]) -> Results:
        shown, case = np.array(ids, np.int64), self.debate.case
        argued = justified(
            [self.person], self.debate, case.locate(shown[shown < case.batch.width])[1]
        )
        advice = {one.object.pk: one for one in argued.values()}
        rest = set(ids) - advice.keys()
        others = visible_summaries(self.person, rest) if rest else {}
        results = [
            Result(advice[pk].object, advice[pk]) if pk in advice else Result(others[pk], None)
            for pk in ids
            if pk in advice or pk in others
        ]
        return Results(len(self.ordered), results, self.facets.counted())

    def still_to_come(self, head: list[int], passed: int, after: int, count: int) -> list[int]:
        """In an order that stays put: the rest of `head`, and then the others by id."""
        ahead = np.array(head[passed:], np.int64)
        others = np.sort(self.ordered[(self.ordered > after) & ~np.isin(self.ordered, head)])
        found: list[int] = np.concatenate((ahead[np.isin(ahead, self.ordered)], others))[
            :count
        ].tolist()
        return found


def search(
    person: User,
    query: str,
    chosen: Mapping[str, Any],
    window: slice,
    device: Equipment = ANY_DEVICE,
) -> Results:
    ranking = rank_matches(person, query, chosen, device)
    return ranking.results(ranking.ordered[window].tolist())


def rank_matches(person: User, query: str, chosen: Mapping[str, Any], device: Equipment) -> Ranking:
    """Reorders the matches, and hides none that the person may see."""
    engine, listing = current_engine(), current_listing()
    matches = match(listing, policy_of(person).mask(listing), query)
    # A copy stands for its first, whose own record may lack the words.
    found = listing.mask(listing.canonical[matches.everywhere]).nonzero()[0]
    found = listing.without_duplicates(found, for_teacher=person.can_teach)
    facets = Facets(engine.snapshot.catalogue, found, chosen, listing.tree)
    batch = batch_of(engine, [person], device=device)
    ordered, debate = order_matches(
        batch, engine.program, facets.kept, matches.in_title, matches.exact
    )
    return Ranking(person, ordered, debate, facets)
