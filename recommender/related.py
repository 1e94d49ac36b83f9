"""Ranks what is related to some objects, whoever reads them (KEPLAIR's lesson page)."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Ints, Lists
from recommender.batch import DeviceFacts
from recommender.batching import make_batch
from recommender.evidence import METHODS
from recommender.history import Log
from recommender.ranking import Ranking, argue, find_candidates
from recommender.snapshot import Snapshot
from recommender.students import Students

RELATING = {name for method in METHODS for name in method.relating}


@lru_cache(maxsize=1)
def _relating(program: Program) -> Program:
    return program.weighing_only(RELATING.issuperset)


def rank_related(
    snapshot: Snapshot,
    program: Program,
    reader: Students,
    objects: Ints,
    limit: int,
    today: int,
    device: DeviceFacts,
) -> Ranking:
    """Ranks for an imagined student who has opened just `objects`.

    `reader` is one student, with only the facts that limit what they may be offered.
    """
    catalogue, program = snapshot.catalogue, _relating(program)
    objects = catalogue.canonical(objects[objects < len(catalogue)])
    languages = sorted(set(catalogue.facts["language"][objects].tolist()) - {0})
    openings = [(at, reader.ids[0], obj, 0, np.nan, np.nan, 0) for at, obj in enumerate(objects)]
    student = replace(
        reader,
        log=Log.from_table(np.array(openings)),
        reads=reader.reads if len(reader.reads.items) else Lists.of([languages]),
        is_personal=np.zeros(1, np.int32),
    )
    batch = make_batch(snapshot, program, student, today, device=device)
    return argue(batch, find_candidates(batch, program, limit), program)
