"""What learning starts from, and how some of its steps are held back to test on."""

from dataclasses import dataclass, field, replace

import numpy as np

from recommender.arrays import Ints, run_ends, run_starts
from recommender.catalogue import Catalogue
from recommender.id_map import IdMap
from recommender.students import Students
from recommender.tables.community import Suggestions


@dataclass(frozen=True)
class HeldBackSteps:
    """Students whose next new object is known, but has been held back from their history."""

    students: Students
    answers: Ints
    """One object for each student."""


@dataclass(frozen=True)
class TrainingData:
    """Everything that tables and weights are learned from."""

    catalogue: Catalogue
    students: Students
    suggestions: Suggestions
    student_ids: IdMap = field(default_factory=IdMap)

    def hiding_last_steps(self, most: int) -> tuple["TrainingData", HeldBackSteps]:
        """Holds back the last new object, and all later events, of up to `most` students."""
        log = self.students.log
        openings = log.first_openings
        begins = run_starts(log.student[openings])
        last_openings = openings[run_ends(log.student[openings]) & ~begins]
        last_openings = np.sort(np.random.default_rng(0).permutation(last_openings)[:most])
        rows = self.students.ids.searchsorted(log.student[last_openings])
        hidden_from = np.full(len(self.students), len(log))
        hidden_from[rows] = last_openings
        kept = np.arange(len(log)) < hidden_from[self.students.ids.searchsorted(log.student)]
        students = replace(self.students, log=log.take(kept.nonzero()[0]))
        held_back = HeldBackSteps(
            students.take(rows).without_present_facts(), log.object[last_openings]
        )
        return replace(self, students=students), held_back
