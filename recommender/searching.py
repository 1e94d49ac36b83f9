"""Orders one student's search matches by argument."""

from dataclasses import replace

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import NO_IDS, Ints, join, lookup, split
from recommender.batch import Batch
from recommender.ranking import Ranking, argue, find_candidates

ARGUED = 1000
MOST_LEARNERS = 10**7


def order_matches(
    batch: Batch,
    program: Program,
    matches: Ints,
    in_title: Ints,
    exact: Ints,
) -> tuple[Ints, Ranking]:
    """Orders the matches: exact titles, the recommended by score, other argued ones, the rest."""
    snapshot = batch.snapshot
    batch = replace(batch, discovering=False, title_matches=in_title[in_title < batch.width])
    promising = find_candidates(batch, program) if len(matches) > ARGUED else NO_IDS
    # One key sorts by each of these in turn, then by learners, and then by id.
    rank = np.zeros(len(matches), np.int64)
    for favoured in (exact, promising, in_title):
        rank = rank * 2 + ~np.isin(matches, favoured, kind="table")
    learners = np.minimum(lookup(snapshot.usage.tally.learners, matches), MOST_LEARNERS)
    _, matches = split(np.sort(join((rank + 1) * (MOST_LEARNERS + 1) - learners, matches)))
    matches, rest = matches[:ARGUED], matches[ARGUED:]
    is_exact = np.isin(matches, exact)

    is_argued = lookup(snapshot.catalogue.facts, matches)["order"] > 0
    ranking = argue(batch, np.sort(matches[is_argued]), program)
    verdict, place = ranking.verdict, np.full(len(matches), len(matches))
    ranked = np.lexsort((ranking.candidates.facts["order"], -verdict.score, ~verdict.recommended))
    place[is_argued] = ranked.argsort()[ranking.candidates.locate(matches[is_argued])[1]]
    return np.concatenate((matches[np.lexsort((place, ~is_exact))], rest)), ranking
