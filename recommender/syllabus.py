"""What belongs on a course's list of suggestions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.arrays import Bools, Lists
from recommender.evidence.case import Case


class Syllabus(NamedTuple):
    """For one student."""

    subjects: Sequence[int]
    taught: Sequence[int]
    """In a lesson, and so no suggestion."""
    approved: Sequence[int]
    trusted: Sequence[int]
    """Repositories whose objects need no approval."""
    is_open: bool
    """No object needs approval."""

    def covers(self, case: Case) -> Bools:
        """A course without subjects covers everything."""
        if not self.subjects:
            return np.ones(len(case), bool)
        return case.on_subjects(Lists.of([self.subjects])).strength > 0

    def suggests(self, case: Case) -> Bools:
        taught, approved = (
            np.isin(case.object, case.snapshot.catalogue.firsts(np.array(objects, np.int64)))
            for objects in (self.taught, self.approved)
        )
        is_allowed = self.is_open | np.isin(case.facts["repository"], self.trusted)
        is_new = case.batch.recency[case.keys] == 0
        suggested: Bools = approved | (self.covers(case) & is_allowed & is_new & ~taught)
        return suggested
