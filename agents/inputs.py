"""What a rebuild read, so that the next reads only new events, and can tell what else changed."""

from dataclasses import dataclass

import numpy as np
from django.db.models import Count, Sum

from portal.activity.models import Event
from portal.core.queries import as_array
from portal.recommendations.student_facts import LOG_COLUMNS
from recommender.arrays import Ints, contains, locate, zeros
from recommender.history import NO_EVENTS, Log
from recommender.paths.goal_steps import Goals
from recommender.students import Students


@dataclass(frozen=True)
class RebuildInputs:
    log: Log = NO_EVENTS
    """Everyone's events."""
    checksum: Ints = zeros(3, dtype="int64")
    """The last id of those events, their number, and the sum of their ids."""
    learners: Ints = zeros(0)
    """The students whose activity was used."""
    students: Ints = zeros(0)
    digests: Ints = zeros(0, dtype="int64")
    """A digest of the facts and goals of each of `students`."""

    def is_intact(self) -> bool:
        """Tells whether its events are still exactly those in the database."""
        last, *totals = self.checksum.tolist()
        stored = Event.objects.filter(pk__lte=last).aggregate(
            n=Count("*"), sum=Sum("pk", default=0)
        )
        return bool(list(stored.values()) == totals)

    def with_new_events(self) -> tuple["RebuildInputs", Log]:
        """Returns a copy that has the events recorded since, and those events alone."""
        last, count, total = self.checksum.tolist()
        events = Event.objects.filter(pk__gt=last).values_list(*LOG_COLUMNS)
        table = as_array(events, len(LOG_COLUMNS), float)
        ids, new = table[:, 0].astype(np.int64), Log.from_table(table)
        checksum = np.array([ids.max(initial=last), count + len(ids), total + ids.sum()])
        return RebuildInputs(self.log.merged(new), checksum), new

    def noting(self, students: Students, goals: Goals) -> "RebuildInputs":
        """Returns a copy that also records these students."""
        of_goals = np.array([hash(tuple(goals.get(pk, ()))) for pk in students.ids.tolist()], "i8")
        learners = students.ids[students.is_personal > 0]
        return RebuildInputs(
            self.log, self.checksum, learners, students.ids, students.digests() + of_goals
        )

    def has_lost_someone_of(self, earlier: "RebuildInputs") -> bool:
        """Tells whether anyone's activity was used then, and may not be used any more."""
        return not contains(self.learners, earlier.learners).all()

    def changed_since(self, earlier: "RebuildInputs") -> Ints:
        """Returns the students who are new, or whose facts or goals have changed."""
        here, there = locate(earlier.students, self.students)
        return np.delete(self.students, here[self.digests[here] == earlier.digests[there]])
