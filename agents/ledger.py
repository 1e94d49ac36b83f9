"""What a rebuild read, so that the next reads only new events, and can tell what else changed."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Sum

from portal.activity.models import Event
from portal.core.queries import as_array
from portal.recommendations.student_facts import LOG_COLUMNS
from recommender.arrays import Ints, contains, lookup, zeros
from recommender.history import NO_EVENTS, Log
from recommender.students import Students


@dataclass(frozen=True)
class Ledger:
    log: Log = NO_EVENTS
    """Everyone's events."""
    checksum: Ints = zeros(3, dtype="int64")
    """The last id of those events, their number, and the sum of their ids."""
    learners: Ints = zeros(0)
    """The students whose activity was used."""
    marks: Ints = zeros(1, dtype="int64")
    """By student id: a digest of their facts."""

    def is_intact(self) -> bool:
        """Whether its events are still exactly those in the database."""
        last, *totals = self.checksum.tolist()
        stored = Event.objects.filter(pk__lte=last).aggregate(
            n=Count("*"), sum=Sum("pk", default=0)
        )
        return bool(list(stored.values()) == totals)

    def with_new_events(self) -> tuple["Ledger", Log]:
        last, count, total = self.checksum.tolist()
        events = Event.objects.filter(pk__gt=last).values_list(*LOG_COLUMNS)
        table = as_array(events, len(LOG_COLUMNS), float)
        ids, new = table[:, 0].astype(np.int64), Log.from_table(table)
        checksum = np.array([ids.max(initial=last), count + len(ids), total + ids.sum()])
        return Ledger(self.log.merged(new), checksum), new

    def noting(self, students: Students) -> "Ledger":
        marks = np.zeros(students.ids.max(initial=0) + 1, np.int64)
        marks[students.ids] = students.marks()
        return Ledger(self.log, self.checksum, students.ids[students.is_personal > 0], marks)

    def has_lost_someone_of(self, earlier: "Ledger") -> bool:
        return not contains(self.learners, earlier.learners).all()

    def differs_from(self, earlier: "Ledger", ids: Ints) -> Ints:
        """The rows of `ids` whose facts are not the same."""
        return np.flatnonzero(self.marks[ids] != lookup(earlier.marks, ids))
