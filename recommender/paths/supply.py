"""The paths that one student may be shown."""

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Bools, Ints, distinct
from recommender.evidence.batch import Batch
from recommender.history import GOOD_RATING
from recommender.paths.exploring import SHORTLIST, Past, unseen
from recommender.paths.planning import objections
from recommender.ranking import argue
from recommender.tables.graph import Pool

WALKS = 600
MOST_STARTS = 20_000


def usable(batch: Batch, program: Program, objects: Ints) -> Bools:
    """By object id. Only these objects are looked at, and the rest count as unusable."""
    objects = distinct(objects[objects < batch.width]).astype(np.int64)
    found = np.zeros(max(batch.width, len(batch.snapshot.graph)), bool)
    if len(objects):
        found[objects] = objections(argue(batch, objects, program.limits)) < 0
    return found


def paths_for(
    batch: Batch, program: Program, past: Past, start: int, chance: np.random.Generator
) -> Pool:
    """The pool's, and fresh ones from what was liked. With `start`, only paths from there."""
    graph = batch.snapshot.graph
    liked = past.paths[past.ratings >= GOOD_RATING].ravel()
    origins = np.array([start]) if start else liked
    origins = origins[origins < len(graph)]
    walks = graph.walks(np.resize(origins, WALKS * bool(len(origins))), chance)
    pool = graph.described(walks)
    if not start:
        pool = graph.pool + pool.take(unseen(walks, graph.pool.paths))
    pool = pool.take(np.flatnonzero(usable(batch, program, pool.paths.ravel())[pool.paths].all(1)))
    if start or np.count_nonzero(unseen(pool.paths, past.paths)) >= SHORTLIST:
        return pool
    # Little of the pool is open to this student, so walk among just what is.
    starts = np.flatnonzero(graph.links.lengths)
    if batch.students.needs_approval[0]:
        starts = starts[~batch.awaits_approval(starts)]
    allowed = usable(batch, program, starts)
    starts = chance.permutation(np.flatnonzero(allowed))[:MOST_STARTS]
    walks = graph.walks(np.resize(starts, 10 * WALKS * bool(len(starts))), chance, allowed)
    return pool + graph.described(walks[unseen(walks, pool.paths)])
