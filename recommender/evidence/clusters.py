"""Objects in the same cluster of metadata as ones that the student liked."""

import numpy as np

from recommender.arrays import best_of, lookup, sum_by
from recommender.evidence.case import Case, Facts, Finding, Method, graded


def find(case: Case) -> dict[str, Finding]:
    batch, clusters = case.batch, case.snapshot.content.clusters
    anchors, count = batch.anchors, len(clusters.descriptions)
    cluster = lookup(clusters.of_object, batch.opened[anchors])
    # A cluster that cannot be described would make an argument that cannot be stated.
    weight = (batch.freshness * case.students.history.liking)[anchors]
    weight *= clusters.descriptions[cluster].any(axis=1)
    cells = batch.owner[anchors] * count + cluster
    liked = sum_by(cells, weight, len(case.students) * count)
    everything = sum_by(batch.owner[anchors], batch.freshness[anchors], len(case.students))
    own_cell = case.student * count + lookup(clusters.of_object, case.object)

    def facts(pair: int) -> Facts:
        entry = best_of(own_cell[pair], cells, weight)
        description = clusters.description(cluster[entry])
        return case.anchor_facts(anchors[entry], cluster=description)

    share = liked[own_cell] / np.maximum(everything[case.student], 1)
    return {"same_cluster": Finding(np.minimum(share, 1), facts)}


METHOD = Method("clusters", graded("same_cluster"), find)
