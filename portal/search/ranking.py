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
from portal.recommendations.recommendations import Recommendation, batch_of, recommendations_of
from portal.recommendations.snapshots import current_engine
from portal.search.facets import Facet, Facets
from portal.search.matching import match
from recommender.arrays import Ints
from recommender.batch import ANY_DEVICE, DeviceFacts
from recommender.ranking import Ranking
from recommender.searching import order_matches


@dataclass(frozen=True)
class Result:
    object: LearningObject
    recommendation: Recommendation | None
    """Its arguments, or None for a match too far down, or too new, to have been argued."""


@dataclass(frozen=True)
class Results:
    total: int
    results: list[Result]
    facets: list[Facet]


@dataclass(frozen=True)
class OrderedMatches:
    person: User
    ordered: Ints
    ranking: Ranking
    facets: Facets

    def results(self, ids: Sequence[int]) -> Results:
        candidates = self.ranking.candidates
        shown = candidates.snapshot.catalogue.object_ids.rows(ids)
        argued = recommendations_of(
            [self.person], self.ranking, candidates.locate(shown[shown < candidates.batch.width])[1]
        )
        recommendation = {one.object.pk: one for one in argued.values()}
        rest = set(ids) - recommendation.keys()
        others = visible_summaries(self.person, rest) if rest else {}
        results = [
            Result(recommendation[pk].object, recommendation[pk])
            if pk in recommendation
            else Result(others[pk], None)
            for pk in ids
            if pk in recommendation or pk in others
        ]
        return Results(len(self.ordered), results, self.facets.counted())

    def still_to_come(self, head: list[int], passed: int, after: int, count: int) -> list[int]:
        """Returns the next ids in a stable order: the rest of `head`, then the others by id."""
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
    device: DeviceFacts = ANY_DEVICE,
) -> Results:
    matches_in_order = rank_matches(person, query, chosen, device)
    return matches_in_order.results(matches_in_order.ordered[window].tolist())


def rank_matches(
    person: User, query: str, chosen: Mapping[str, Any], device: DeviceFacts
) -> OrderedMatches:
    """Finds a query's matches and orders them by argument.

    It hides none that the person may see.
    """
    engine, listing = current_engine(), current_listing()
    matches = match(listing, policy_of(person).mask(listing), query)
    # A copy stands for its canonical object, whose own record may lack the words.
    found = listing.ids_in(
        listing.mask(listing.canonical[listing.object_ids.rows(matches.everywhere)])
    )
    found = listing.without_duplicates(found, for_teacher=person.can_teach)
    facets = Facets(engine.snapshot.catalogue, found, chosen, listing.tree)
    batch = batch_of(engine, [person], device=device)
    # Matches that are too new for the snapshot need rows too, to keep their place in the order.
    ids = engine.snapshot.catalogue.object_ids.extended(facets.kept)
    ordered, ranking = order_matches(
        batch, engine.program, *map(ids.rows, (facets.kept, matches.in_title, matches.exact))
    )
    return OrderedMatches(person, ids.ids(ordered), ranking, facets)
