"""Makes the batches that are ranked. Workers, pages and commands all call `make_batch`."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Ints, Lists
from recommender.batch import ANY_DEVICE, Batch, DeviceFacts
from recommender.paths.goal_steps import NO_GOALS, Goals, next_steps
from recommender.snapshot import Snapshot
from recommender.students import Students

CELLS_PER_BATCH = 6_000_000
MOST_PER_BATCH = 256


def make_batch(
    snapshot: Snapshot,
    program: Program,
    students: Students,
    today: int,
    goals: Goals = NO_GOALS,
    device: DeviceFacts = ANY_DEVICE,
    *,
    discovering: bool = True,
) -> Batch:
    """Returns the students as a batch, with the next step to each of their goals planned."""
    batch = Batch(snapshot, students, today, discovering, device)
    if not any(steps := next_steps(batch, program, goals)):
        return batch
    leading_to = Lists.of(own.values() for own in steps)
    return replace(batch, students=replace(students, goal_steps=Lists.of(steps), goals=leading_to))


def batch_size(snapshot: Snapshot) -> int:
    """Returns how many students to rank at once, so that scratch arrays stay in the cache."""
    return min(max(CELLS_PER_BATCH // len(snapshot.catalogue), 1), MOST_PER_BATCH)


def batches(
    snapshot: Snapshot,
    program: Program,
    students: Students,
    today: int,
    goals: Goals = NO_GOALS,
    *,
    shuffled: bool = False,
) -> Iterator[tuple[Ints, Batch]]:
    """Cuts the students into batches, and yields each with its rows in `students`."""
    count, size = len(students), batch_size(snapshot)
    order = np.random.default_rng(0).permutation(count) if shuffled else np.arange(count)
    for start in range(0, count, size):
        rows = np.sort(order[start : start + size])
        yield rows, make_batch(snapshot, program, students.take(rows), today, goals)
