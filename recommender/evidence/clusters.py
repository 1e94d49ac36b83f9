"""Objects in the same cluster of metadata as ones that the student liked."""

import numpy as np

from recommender.arrays import best_of, lookup, sum_by
from recommender.method import Candidates, Facts, Finding, Method, graded


def find(candidates: Candidates) -> dict[str, Finding]:
    batch, clusters = candidates.batch, candidates.snapshot.content.clusters
    anchors, count = batch.anchors, len(clusters.descriptions)
    cluster = lookup(clusters.of_object, batch.opened[anchors])
    # A cluster that cannot be described would make an argument that cannot be stated.
    weight = (batch.freshness * candidates.students.history.liking)[anchors]
    weight *= clusters.descriptions[cluster].any(axis=1)
    cells = batch.owner[anchors] * count + cluster
    liked = sum_by(cells, weight, len(candidates.students) * count)
    everything = sum_by(batch.owner[anchors], batch.freshness[anchors], len(candidates.students))
    own_cell = candidates.student * count + lookup(clusters.of_object, candidates.object)

    def facts(pair: int) -> Facts:
        entry = best_of(own_cell[pair], cells, weight)
        description = clusters.description(cluster[entry])
        return candidates.anchor_facts(anchors[entry], cluster=description)

    share = liked[own_cell] / np.maximum(everything[candidates.student], 1)
    return {"same_cluster": Finding(np.minimum(share, 1), facts)}


METHOD = Method("clusters", graded("same_cluster"), find, position=10)
