"""k-means over metadata that has gaps."""

import numpy as np
from sklearn.cluster import kmeans_plusplus

from recommender.arrays import Floats, Ints
from recommender.catalogue import Catalogue
from recommender.tables.clusters import Clusters, Description, describe, metadata_vectors, nearest

FEWEST_CLUSTERS = 5
MOST_CLUSTERS = 50
SAMPLE = 20_000
ROUNDS = 30


def cluster_count(objects: int) -> int:
    return min(max(round((objects / 40) ** 0.5), FEWEST_CLUSTERS), MOST_CLUSTERS)


def find_clusters(catalogue: Catalogue) -> Clusters:
    vectors = metadata_vectors(catalogue.facts)
    objects = ((catalogue.facts["order"] > 0) & ~np.isnan(vectors).all(axis=1)).nonzero()[0]
    if not len(objects):
        return Clusters()
    sample = vectors[np.random.default_rng(0).permutation(objects)[:SAMPLE]]
    centres = _k_means(sample, cluster_count(len(objects)))
    of_object = np.zeros(len(catalogue), np.int32)
    of_object[objects] = nearest(vectors[objects], centres)
    members = (catalogue.facts[of_object == number] for number in range(1, len(centres) + 1))
    return Clusters(
        centres, np.array([Description(), *map(describe, members)], np.int32), of_object
    )


def _k_means(vectors: Floats, count: int) -> Floats:
    """Distances and means use only known values, so gaps never form a cluster of their own."""
    known = (~np.isnan(vectors)).astype(np.float32)
    values = np.nan_to_num(vectors)
    overall = values.sum(axis=0) / np.maximum(known.sum(axis=0), 1)
    # Seeds are drawn from the fullest records, since a record's gaps would pass for a difference.
    fullness = known.sum(axis=1)
    filled = np.where(known, values, overall)
    seeds = np.unique(filled[fullness >= np.median(fullness)], axis=0)
    if len(seeds) < 2:
        seeds = np.unique(filled, axis=0)
    centres: Floats = kmeans_plusplus(seeds, min(count, len(seeds)), random_state=0)[0]
    assigned: Ints | None = None
    for _ in range(ROUNDS):
        before, assigned = assigned, nearest(vectors, centres)
        if before is not None and (before == assigned).all():
            break
        members = (np.unique(assigned)[:, None] == assigned).astype(np.float32)
        counts = members @ known
        centres = np.where(counts > 0, members @ values / np.maximum(counts, 1), overall)
    return centres
