"""Groups students by their interests into bounded, overlapping partitions (ELSA's assistant)."""

import numpy as np
from sklearn.preprocessing import normalize

from recommender.arrays import (
    NO_LISTS,
    Bools,
    Floats,
    Ints,
    Lists,
    distinct,
    join,
    split,
    top_in_group,
)

INTEREST_THRESHOLD = 0.25
"""A category is an interest if its weight is at least this share of the student's strongest."""
SEED_SIZE = 48
MOST_MEMBERS = 96
PARTITIONS_JOINED = 2
PARTITIONS_COMPARED = 6
MEMBERS_COMPARED = 16
STUDENTS_AT_ONCE = 4096


def form_partitions(interest: Floats) -> Lists:
    """Returns each partition's members, as rows of `interest`, which is (student, category)."""
    active = np.flatnonzero(interest.any(axis=1))
    if not len(active):
        return NO_LISTS
    interest = interest[active]
    vectors = normalize(np.sqrt(interest))
    seeds = _bisect(vectors, np.arange(len(active)))
    has_interest = interest >= INTEREST_THRESHOLD * interest.max(axis=1, keepdims=True)
    student, partition, jaccard = _best_partitions(vectors, has_interest, seeds)

    # A seed keeps a place for each of its own, so nobody is left out when partitions fill up.
    seeded = Lists.of(seeds)
    home = np.empty(len(active), np.int64)
    home[seeded.items] = seeded.rows
    away = (partition != home[student]).nonzero()[0]
    admitted = away[top_in_group(partition[away], jaccard[away], MOST_MEMBERS - SEED_SIZE)]
    staying = np.bincount(student[admitted], minlength=len(active)) < PARTITIONS_JOINED
    keys = (join(partition[admitted], active[student[admitted]]), join(home, active)[staying])
    return Lists.grouped(*split(distinct(np.concatenate(keys))))


def _bisect(vectors: Floats, rows: Ints) -> list[Ints]:
    """Groups rows by bisecting k-means. Each cut is near the middle, to keep the depth small."""
    if len(rows) <= SEED_SIZE:
        return [rows]
    points = vectors[rows]
    first = points[np.argmin(points @ points.mean(axis=0))]
    second = points[np.argmin(points @ first)]
    for _ in range(3):
        side = points @ (first - second) - (first @ first - second @ second) / 2
        order = side.argsort(kind="stable")
        cut = int(np.clip(np.count_nonzero(side < 0), len(rows) // 4, len(rows) * 3 // 4))
        second, first = points[order[:cut]].mean(axis=0), points[order[cut:]].mean(axis=0)
    return _bisect(vectors, rows[order[:cut]]) + _bisect(vectors, rows[order[cut:]])


def _best_partitions(
    vectors: Floats, has_interest: Bools, seeds: list[Ints]
) -> tuple[Ints, Ints, Floats]:
    """Returns (student, partition, mean Jaccard similarity) for each student's best few."""
    sets = (has_interest << np.arange(has_interest.shape[1], dtype=np.uint64)).sum(axis=1)
    centres = normalize(np.array([vectors[seed].mean(axis=0) for seed in seeds]))
    spread = np.arange(MEMBERS_COMPARED) / MEMBERS_COMPARED
    samples = np.array([sets[seed[(spread * len(seed)).astype(int)]] for seed in seeds])
    compared = min(PARTITIONS_COMPARED, len(seeds))
    near, jaccard = np.empty((len(sets), compared), np.int64), np.empty((len(sets), compared))
    for start in range(0, len(sets), STUDENTS_AT_ONCE):
        part = slice(start, start + STUDENTS_AT_ONCE)
        near[part] = np.argpartition(-vectors[part] @ centres.T, compared - 1)[:, :compared]
        own, theirs = sets[part, None, None], samples[near[part]]
        jaccard[part] = (np.bitwise_count(own & theirs) / np.bitwise_count(own | theirs)).mean(
            axis=2
        )
    student = np.arange(len(sets)).repeat(compared)
    best = top_in_group(student, jaccard.ravel(), PARTITIONS_JOINED)
    best = best[jaccard.ravel()[best] > 0]
    return student[best], near.ravel()[best], jaccard.ravel()[best]
