"""What belongs on a course's list of suggestions."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommender.arrays import Bools, Lists
from recommender.method import Candidates


class CourseFilter(NamedTuple):
    """Decides what one course may suggest to one student."""

    subjects: Sequence[int]
    taught: Sequence[int]
    """The objects in its lessons, which are not suggested."""
    approved: Sequence[int]
    trusted: Sequence[int]
    """Repositories whose objects need no approval."""
    is_open: bool
    """No object needs approval."""

    def covers(self, candidates: Candidates) -> Bools:
        """Tells which candidates are on the course's subjects. With no subjects, all are."""
        if not self.subjects:
            return np.ones(len(candidates), bool)
        return candidates.on_subjects(Lists.of([self.subjects])).strength > 0

    def suggests(self, candidates: Candidates) -> Bools:
        """Tells which candidates belong on the course's list."""
        taught, approved = (
            np.isin(
                candidates.object,
                candidates.snapshot.catalogue.canonical(np.array(objects, np.int64)),
            )
            for objects in (self.taught, self.approved)
        )
        is_allowed = self.is_open | np.isin(candidates.facts["repository"], self.trusted)
        is_new = candidates.batch.recency[candidates.keys] == 0
        suggested: Bools = approved | (self.covers(candidates) & is_allowed & is_new & ~taught)
        return suggested
