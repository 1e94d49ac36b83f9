from math import nan

import numpy as np

from recommender.catalogue import ObjectFacts
from recommender.learning.clustering import cluster_count, find_clusters
from recommender.traits import Medium
from tests.recommender.schools import training_data_of

SORTS = [
    (Medium.VIDEO, 120, 2),
    (Medium.VIDEO, 9000, 5),
    (Medium.TEXT, 1500, 3),
    (Medium.AUDIO, 300, 1),
    (Medium.INTERACTIVE, 3600, 4),
]


def test_planted_sorts_are_found_and_described_and_gaps_form_no_cluster():
    rng = np.random.default_rng(0)
    objects = [ObjectFacts(201, "bare")]
    for number in range(1, 201):
        medium, seconds, level = SORTS[number % 5]
        level = nan if rng.random() < 0.3 else level
        seconds *= rng.uniform(0.9, 1.1)
        objects.append(
            ObjectFacts(number, str(number), medium=medium, seconds=seconds, level=level)
        )
    clusters = find_clusters(training_data_of(objects, {}, []).catalogue)
    by_sort = [set(clusters.of_object[first:201:5].tolist()) for first in range(1, 6)]
    assert sorted(map(sorted, by_sort)) == [[1], [2], [3], [4], [5]]
    assert clusters.of_object[201] == 0
    assert clusters.descriptions[clusters.of_object[5]].tolist() == [1, 1, Medium.VIDEO]


def test_k_is_five_for_a_small_catalogue_and_grows():
    assert [cluster_count(size) for size in (50, 1000, 16_000, 10**6)] == [5, 5, 20, 50]
