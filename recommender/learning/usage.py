"""The tables that come from the log. Only first openings count, so a learner counts once."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from recommender.arrays import Floats, Ints, join, sum_by
from recommender.catalogue import Catalogue
from recommender.history import History, Log
from recommender.learning.matrices import diagonal, matrix_of, neighbours_of, row_sums, top_products
from recommender.students import Students
from recommender.tables.neighbours import Neighbours
from recommender.tables.usage import TICK, FirstOpenings, Periods, Tally, Usage

NEIGHBOURS = 40
WINDOW = 8
"""Objects this many first openings apart are still used together."""
FADE = 0.8
DOUBT = 6
"""Imagined learners who went elsewhere, so that one transition out of one is not a certainty."""
FEWEST_ON_A_WAY_IN = 2
PERIODS = 64
FEWEST_IN_A_PERIOD = 100
FAVOURITES = 30
DIMENSIONS = 64
STEPS_SAMPLED = 20_000
USUAL_APPEAL = (0.5, 0.85)
SUBJECT_NEIGHBOURS = 16


def recounted(usage: Usage, students: Students, size: int) -> Usage:
    """Makes the quick tables again: who opened what, when, and straight after what."""
    log = students.log
    history = log.history(np.arange(students.ids.max(initial=0) + 1))
    tally, openings = _tally(history, size), log.take(log.first_openings)
    following = _transitions(log, size)
    return replace(
        usage,
        history=history,
        tally=tally,
        periods=_periods(openings, size),
        first_openings=_first_openings(openings),
        following=_shares(following, following, DOUBT),
        way_in=_way_in(following, tally.learners),
    )


def learn_usage(catalogue: Catalogue, students: Students) -> Usage:
    log, size = students.log, len(catalogue)
    usage, openings = recounted(Usage(), students, size), log.take(log.first_openings)
    tally = usage.tally
    later = _later(openings, size)
    earlier = later.T.tocsr()
    usage = replace(
        usage,
        soon_after=_shares(*_parts(later), DOUBT),
        shortly_before=_shares(*_parts(earlier), DOUBT),
        following_subjects=_following_subjects(catalogue, _parts(later)[0]),
    )
    later += earlier
    both, both_learners = _parts(later)
    del later, earlier  # Hundreds of megabytes, on a large log.
    damping = tally.learners + 5.0
    together = _strongest(both, damping**-0.5, damping**-0.1, NEIGHBOURS)
    walk = normalize(together, "l1")
    appeal = _appeal(both, tally.learners)
    return replace(
        usage,
        together=neighbours_of(together, both_learners),
        circle=neighbours_of(top_products(walk, together, NEIGHBOURS)),
        appeal=appeal,
        usual_appeal=_usual_appeal(appeal, openings),
    )


def _tally(history: History, size: int) -> Tally:
    objects, rated = history.objects.items, history.rating > 0
    learners = np.bincount(objects, minlength=size)
    return Tally(
        learners,
        np.bincount(objects[rated], minlength=size),
        sum_by(objects[rated], history.rating[rated], size),
        np.array([np.median(learners[objects]) if len(objects) else 0], np.int64),
    )


def _count(sources: Ints, targets: Ints, size: int, weight: Floats | float = 1.0) -> csr_matrix:
    return csr_matrix((np.full(len(sources), weight, np.float32), (sources, targets)), (size, size))


def _transitions(log: Log, size: int) -> csr_matrix:
    """Counts the moves to each first opening from the event before, even a return visit."""
    arrivals = log.first_openings[1:]
    arrivals = arrivals[log.student[arrivals] == log.student[arrivals - 1]]
    return _count(log.object[arrivals - 1], log.object[arrivals], size)


def _later(openings: Log, size: int) -> csr_matrix:
    """Weighs and counts each (earlier, later) pair in the window, for `_parts` to take apart."""
    # Someone who opens everything says less about any two objects.
    weight = 2 / np.sqrt(np.minimum(np.bincount(openings.student), 20)[openings.student])
    # A pair's weight is the real part and its count the imaginary, so that it is sorted only once.
    total = csr_matrix((size, size), dtype=np.complex64)
    for gap in range(1, WINDOW + 1):
        at = (openings.student[gap:] == openings.student[:-gap]).nonzero()[0]
        both = (FADE ** (gap - 1) * weight[at] + 1j).astype(np.complex64)
        total += csr_matrix((both, (openings.object[at], openings.object[at + gap])), (size, size))
    return total


def _parts(pairs: csr_matrix) -> tuple[csr_matrix, csr_matrix]:
    """Splits a matrix from `_later` into the weights and the counts of learners."""
    weights, counts = (
        csr_matrix((part.copy(), pairs.indices, pairs.indptr), pairs.shape)
        for part in (pairs.data.real, pairs.data.imag)
    )
    return weights, counts


def _strongest(matrix: csr_matrix, by_row: Floats, by_column: Floats, keep: int) -> csr_matrix:
    """Scales a matrix by row and by column, and keeps each row's largest entries."""
    strongest = top_products(matrix, diagonal(by_column), keep)
    strongest.data *= by_row.repeat(np.diff(strongest.indptr))
    return strongest


def _shares(weight: csr_matrix, learners: csr_matrix, doubt: float) -> Neighbours:
    shares = top_products(diagonal(1 / (row_sums(weight) + doubt)), weight, NEIGHBOURS)
    return neighbours_of(shares, learners)


def _way_in(following: csr_matrix, learners: Ints) -> Neighbours:
    moves = following.tocoo()
    often = moves.data >= FEWEST_ON_A_WAY_IN
    origin, target, count = moves.row[often], moves.col[often], moves.data[often]
    return Neighbours.strongest(target, origin, count / (learners[target] + DOUBT), 1, count)


def _appeal(both: csr_matrix, learners: Ints) -> Floats:
    """Returns a vector for each object: the leading singular vectors of use together."""
    scale = (learners + 5.0) ** -0.5
    strongest = _strongest(both, scale, scale, 2 * NEIGHBOURS)
    linked = strongest.maximum(strongest.T)
    linked += diagonal(learners / (learners + 5.0) * (row_sums(linked) > 0))
    vectors, values, _ = randomized_svd(
        linked, DIMENSIONS, n_iter=3, power_iteration_normalizer="none", random_state=0
    )
    appeal: Floats = normalize(vectors * values * (row_sums(linked) > 0)[:, None])
    return appeal


def _usual_appeal(appeal: Floats, openings: Log) -> Floats:
    steps = (openings.student[1:] == openings.student[:-1]).nonzero()[0]
    steps = steps[:: len(steps) // STEPS_SAMPLED + 1]
    cosine = (appeal[openings.object[steps]] * appeal[openings.object[steps + 1]]).sum(axis=1)
    return np.array([np.clip(np.median(cosine) if len(steps) else 0, *USUAL_APPEAL)], np.float32)


def _following_subjects(catalogue: Catalogue, later: csr_matrix) -> Neighbours:
    """Finds the subjects that learners go on to from each, more often than by chance."""
    tags = matrix_of(catalogue.subjects, 1.0, (len(catalogue), len(catalogue.taxonomy.paths)))
    tags = normalize(tags, "l1")
    moves = (tags.T @ later @ tags).tocoo()
    leaving, arriving = (sum_by(ends, moves.data)[ends] for ends in (moves.row, moves.col))
    lift = moves.data / (leaving * arriving / max(moves.data.sum(), 1) + 1)
    usual = lift > 1
    return Neighbours.strongest(moves.row[usual], moves.col[usual], lift[usual], SUBJECT_NEIGHBOURS)


def _periods(openings: Log, size: int) -> Periods:
    count = min(max(len(openings) // FEWEST_IN_A_PERIOD, 1), PERIODS)
    if not len(openings):
        return Periods()
    edges = np.sort(openings.time).take(np.arange(count + 1) * len(openings) // count, mode="clip")
    period = edges[1:-1].searchsorted(openings.time, "right")
    cells = openings.object.astype(np.int64) * (count + 1) + period + 1
    counts = np.bincount(cells, minlength=size * (count + 1)).reshape(size, count + 1)
    objects, after = counts.nonzero()
    favourites = Neighbours.strongest(after - 1, objects, counts[objects, after] * 1.0, FAVOURITES)
    return Periods(edges, counts.cumsum(axis=1, dtype=np.int32), favourites)


def _first_openings(openings: Log) -> FirstOpenings:
    if not len(openings):
        return FirstOpenings()
    visits = join(openings.object, openings.time // TICK)
    position = visits.argsort(kind="stable")
    moments = np.sort(join(openings.time // TICK, np.arange(len(openings))))
    return FirstOpenings(
        openings.student, openings.object, visits[position], position.astype(np.int32), moments
    )
