"""One module per method. Each finds evidence about pairs, and most also propose candidates."""

from recommender.evidence import (
    clusters,
    community,
    companions,
    descriptors,
    dismissals,
    equipment,
    fit,
    goals,
    guidance,
    likeness,
    peers,
    popularity,
    readiness,
    sequence,
    standing,
    subjects,
    together,
)

METHODS = tuple(
    module.METHOD
    for module in (
        *(standing, guidance, goals, dismissals, equipment),
        *(fit, subjects, peers, likeness, clusters, descriptors, community),
        *(sequence, companions, together, popularity, readiness),
    )
)
PREMISES = {name: scale for method in METHODS for name, scale in method.premises.items()}
