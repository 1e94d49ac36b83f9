"""What is close to some objects, whoever reads them (KEPLAIR's lesson page)."""

from collections.abc import Sequence

import numpy as np

from recommender.arguments.program import Program
from recommender.evidence.batch import Batch
from recommender.history import Log
from recommender.ranking import Debate, argue, candidates
from recommender.snapshot import Snapshot
from recommender.students import StudentFacts, Students

RELATING = {
    *("descriptors_match", "closest_descriptor", "same_author", "taught_together", "like_recent"),
    *("opened_next", "opened_soon_after", "opened_together", "prerequisites_met"),
}


def relate(
    snapshot: Snapshot,
    program: Program,
    reader: StudentFacts,
    objects: Sequence[int],
    limit: int,
    today: int,
) -> Debate:
    """Argues for an imagined student who has opened just `objects`, with the reader's rights."""
    known = [obj for obj in objects if obj < len(snapshot.catalogue)]
    languages = set(snapshot.catalogue.facts["language"][known].tolist()) - {0}
    imagined = StudentFacts(
        reader.id,
        reader.audience,
        reads=reader.reads or sorted(languages),
        approved=reader.approved,
        rejected=reader.rejected,
    )
    openings = [(at, reader.id, obj, 0, np.nan, np.nan, 0) for at, obj in enumerate(objects)]
    batch = Batch(snapshot, Students.of([imagined], Log.from_table(np.array(openings))), today)
    program = program.weighing_only(RELATING.issuperset)
    return argue(batch, candidates(batch, program, limit), program)
