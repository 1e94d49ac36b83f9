"""Orders one student's search matches by argument."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Ints, lookup
from recommender.evidence.batch import Batch
from recommender.ranking import Debate, argue, candidates

ARGUED = 1000


def order_matches(
    batch: Batch,
    program: Program,
    matches: Ints,
    in_title: Sequence[int],
    exact: Sequence[int],
) -> tuple[Ints, Debate]:
    """Every match: exact titles, the recommended by score, the other argued ones, and the rest."""
    snapshot, titled = batch.snapshot, np.array(in_title, np.int64)
    batch = replace(batch, discovering=False, title_matches=titled[titled < batch.width])
    is_exact = np.isin(matches, exact)
    promising = np.isin(matches, candidates(batch, program) if len(matches) > ARGUED else [])
    learners = lookup(snapshot.usage.tally.learners, matches)
    order = np.lexsort((-learners, ~np.isin(matches, titled), ~promising, ~is_exact))
    matches, is_exact = matches[order], is_exact[order]

    is_argued = (np.arange(len(matches)) < ARGUED) & (
        lookup(snapshot.catalogue.facts, matches)["order"] > 0
    )
    debate = argue(batch, np.sort(matches[is_argued]), program)
    verdict, place = debate.verdict, np.full(len(matches), len(matches))
    ranked = np.lexsort((debate.case.facts["order"], -verdict.score, ~verdict.recommended))
    place[is_argued] = ranked.argsort()[debate.case.locate(matches[is_argued])[1]]
    return matches[np.lexsort((place, ~is_exact))], debate
