"""The paths that one student may be shown."""

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Bools, Ints, distinct
from recommender.batch import Batch
from recommender.history import GOOD_RATING
from recommender.paths.exploring import SHORTLIST, PathHistory, unseen
from recommender.paths.lockstep import objections
from recommender.ranking import argue
from recommender.tables.graph import Pool

WALKS = 600
MOST_STARTS = 20_000


def usable(batch: Batch, program: Program, objects: Ints) -> Bools:
    """Marks, by object, those of `objects` that no rule blocks or excludes."""
    objects = distinct(objects[objects < batch.width]).astype(np.int64)
    found = np.zeros(max(batch.width, len(batch.snapshot.graph)), bool)
    if len(objects):
        found[objects] = objections(argue(batch, objects, program.limits)) < 0
    return found


def paths_for(
    batch: Batch, program: Program, past: PathHistory, start: int, rng: np.random.Generator
) -> Pool:
    """Returns the pool's usable paths, and new ones from what was liked or from `start`."""
    graph = batch.snapshot.graph
    liked = past.paths[past.ratings >= GOOD_RATING].ravel()
    origins = np.array([start]) if start else liked
    origins = origins[origins < len(graph)]
    walks = graph.walks(np.resize(origins, WALKS * bool(len(origins))), rng)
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
    starts = rng.permutation(np.flatnonzero(allowed))[:MOST_STARTS]
    walks = graph.walks(np.resize(starts, 10 * WALKS * bool(len(starts))), rng, allowed)
    return pool + graph.described(walks[unseen(walks, pool.paths)])
