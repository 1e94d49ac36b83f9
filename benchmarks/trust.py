"""A simulation: does trust help when some peers look alike but mislead?

Simulated students visit the same categories at random, so their interests look alike. Each has one
of two hidden tastes, finishes most of what suits it, and drops most of the rest. A peer of the
other taste is therefore misleading. Precision is the share of peers' suggestions that suit.

    python -m benchmarks.trust
"""

from statistics import fmean, stdev

import numpy as np

from recommender.arrays import NO_LISTS, sum_by, top_in_group
from recommender.batch import Batch
from recommender.catalogue import Catalogue, ObjectFacts
from recommender.evidence.community import from_peers
from recommender.history import DAY, Log
from recommender.learning.content import Descriptions, learn_content
from recommender.learning.registry import learn_snapshot
from recommender.learning.training_data import TrainingData
from recommender.students import StudentFacts, Students
from recommender.tables.community import Suggestions
from recommender.taxonomy import Taxonomy

STUDENTS = 200
CATEGORIES = 3
OBJECTS = 180
OPENED = 30
NOISE = 0.15
SUGGESTED = 5
SEEDS = 20


def precision_of_peers(seed: int, k: float) -> float:
    """Measures how good peers' suggestions are.

    `k` is the share of similarity in the choice of peers, so 1 is without trust.
    """
    rng = np.random.default_rng(seed)
    model, suits = rng.integers(2, size=STUDENTS + 1), rng.integers(2, size=OBJECTS + 1)
    events: list[tuple[float, ...]] = []
    for student in range(1, STUDENTS + 1):
        for obj in 1 + rng.choice(OBJECTS, OPENED, replace=False):
            finished = (suits[obj] == model[student]) != (rng.random() < NOISE)
            time = int(rng.integers(60 * DAY))
            events.append((len(events), student, obj, time, 1 if finished else 0.2, np.nan, 1))
    objects = [ObjectFacts(n, str(n), [1 + n % CATEGORIES]) for n in range(1, OBJECTS + 1)]
    catalogue = Catalogue().updated(objects, Taxonomy.of(dict.fromkeys(range(1, CATEGORIES + 1))))
    people = [StudentFacts(n, similarity_share=k) for n in range(1, STUDENTS + 1)]
    students = Students.of(people, Log.from_table(np.array(events)))
    content = learn_content(catalogue, Descriptions({}, NO_LISTS, NO_LISTS))
    batch = Batch(
        learn_snapshot(TrainingData(catalogue, students, Suggestions()), content), students, today=0
    )

    keys, relevance, _, _ = from_peers(batch)
    total = sum_by(keys, relevance, STUDENTS * batch.width) * (batch.recency == 0)
    row, suggested = np.divmod(np.flatnonzero(total), batch.width)
    best = top_in_group(row, total[total > 0], SUGGESTED)
    return float(np.mean(suits[suggested[best]] == model[students.ids[row[best]]]))


def main() -> None:
    plain, trusting = ([precision_of_peers(seed, k) for seed in range(SEEDS)] for k in (1, 0.5))
    gains = [after / before - 1 for before, after in zip(plain, trusting, strict=True)]
    print(f"Simulated data, {SEEDS} seeds")
    print(f"precision by similarity alone  {fmean(plain):.3f}")
    print(f"precision with trust           {fmean(trusting):.3f}")
    print(
        f"gain                           {fmean(gains):.0%} ± {2 * stdev(gains) / SEEDS**0.5:.0%}"
    )


if __name__ == "__main__":
    main()
