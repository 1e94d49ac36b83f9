"""Each student's best objects, argued ahead of time for teachers' queues."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.arguments.program import Kind, Program
from recommender.arrays import NO_IDS, Floats, Ints, Lists
from recommender.evidence.case import Batch
from recommender.ranking import DEPTH, argue, candidates
from recommender.snapshot import Snapshot
from recommender.students import Students

STUDENTS_PER_BATCH = 128
"""Small enough that a batch's arrays stay in the processor's cache."""


@dataclass(frozen=True)
class Shortlists:
    objects: Lists
    """By student id, best first. `score` and `lead` run beside its items."""
    score: Floats
    lead: Ints
    """The support that counted most, as an index into `supports`."""
    supports: NDArray[Any]

    @classmethod
    def merged(cls, parts: Sequence["Shortlists"]) -> "Shortlists":
        """Of parts that follow one another in the order of their students."""
        students = np.concatenate([NO_IDS, *(part.objects.rows for part in parts)])
        objects = np.concatenate([NO_IDS, *(part.objects.items for part in parts)])
        return cls(
            Lists.grouped(students, objects),
            np.concatenate([np.empty(0, np.float32), *(part.score for part in parts)]),
            np.concatenate([np.empty(0, np.int16), *(part.lead for part in parts)]),
            parts[0].supports if parts else np.array([], str),
        )


def shortlist(snapshot: Snapshot, program: Program, students: Students, today: int) -> Shortlists:
    supports = [rule.name for rule in program.of_kind(Kind.SUPPORT)]
    ids, objects, leads = [NO_IDS], [NO_IDS], [NO_IDS]
    scores: list[Floats] = [np.empty(0)]
    for start in range(0, len(students), STUDENTS_PER_BATCH):
        rows = np.arange(start, min(start + STUDENTS_PER_BATCH, len(students)))
        batch = Batch(snapshot, students.take(rows), today)
        debate = argue(batch, candidates(batch), program)
        best = debate.best(DEPTH)
        if len(best):
            ids.append(batch.students.ids[debate.case.student[best]])
            objects.append(debate.case.object[best])
            scores.append(debate.verdict.score[best])
            leads.append(
                debate.verdict.contribution[:, best][program.rows_of[Kind.SUPPORT]].argmax(axis=0)
            )
    return Shortlists(
        Lists.grouped(np.concatenate(ids), np.concatenate(objects)),
        np.concatenate(scores).astype(np.float32),
        np.concatenate(leads).astype(np.int16),
        np.array(supports, str),
    )
