"""What is close to some objects, whoever reads them (KEPLAIR's lesson page)."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recommender.arguments.program import Program
from recommender.evidence.batch import Batch, Equipment
from recommender.history import Log
from recommender.ranking import Debate, argue, candidates
from recommender.snapshot import Snapshot
from recommender.students import StudentFacts, Students

RELATING = {
    *("descriptors_match", "closest_descriptor", "same_author", "taught_together", "like_recent"),
    *("opened_next", "opened_soon_after", "opened_together", "prerequisites_met"),
}


@lru_cache(maxsize=1)
def _relating(program: Program) -> Program:
    return program.weighing_only(RELATING.issuperset)


def relate(
    snapshot: Snapshot,
    program: Program,
    reader: StudentFacts,
    objects: Sequence[int],
    limit: int,
    today: int,
    device: Equipment,
) -> Debate:
    """Argues for an imagined student who has opened just `objects`, with the reader's rights."""
    objects = snapshot.catalogue.firsts(np.array(objects, np.int64)).tolist()
    known = [obj for obj in objects if obj < len(snapshot.catalogue)]
    languages = set(snapshot.catalogue.facts["language"][known].tolist()) - {0}
    imagined = StudentFacts(
        reader.id,
        reader.audience,
        reads=reader.reads or sorted(languages),
        approved=reader.approved,
        rejected=reader.rejected,
        needs_approval=reader.needs_approval,
        permitted=reader.permitted,
        trusted=reader.trusted,
        dismissed=reader.dismissed,
        is_personal=0,
    )
    openings = [(at, reader.id, obj, 0, np.nan, np.nan, 0) for at, obj in enumerate(objects)]
    student = Students.of([imagined], Log.from_table(np.array(openings)))
    batch = Batch(snapshot, student.without_copies(snapshot.catalogue), today, device=device)
    program = _relating(program)
    return argue(batch, candidates(batch, program, limit), program)
