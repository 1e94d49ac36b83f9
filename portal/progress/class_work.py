"""What each student of a class has done with its resources, as far as its teachers may know."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, F, Max, Min

from portal.activity.clock import milliseconds
from portal.activity.models import Event
from portal.activity.progress import with_duplicates
from portal.core.grouping import grouped
from portal.courses.access import tracked_enrolments
from portal.courses.models import FAVOURABLE, Course, Enrolment
from portal.progress.stuck import DAYS_OF_RETURNING, keeps_returning
from recommender.history import DAY, FULL_PROGRESS

ALWAYS = 0

Pair = tuple[int, int]
"""A student, and the object that stands for a resource and its duplicates."""


class Use(NamedTuple):
    progress: float
    last: int
    keeps_returning: bool = False

    @property
    def finished(self) -> bool:
        return self.progress >= FULL_PROGRESS


class ClassWork:
    """Loads the work that counts for a course.

    Work on a lesson's resource always counts. On any other, it counts from the approval.
    """

    def __init__(
        self, course: Course, enrolments: Mapping[int, Enrolment], taught: Iterable[int]
    ) -> None:
        self.enrolments = enrolments
        decisions = course.decisions.filter(verdict__in=FAVOURABLE).order_by()
        approvals = list(
            decisions.values_list("object", "group", "student").annotate(Min("decided_at"))
        )
        self.canonical = with_duplicates({*taught, *(row[0] for row in approvals)})
        self.taught = {self.canonical[pk] for pk in taught}
        self._approvals = grouped(
            ((self.canonical[obj], group, student), milliseconds(at))
            for obj, group, student, at in approvals
        )
        self.events = Event.objects.filter(
            student__in=tracked_enrolments(course).values("student"), object__in=self.canonical
        )
        self.opened_before: set[Pair] = set()
        """The pairs whose student had opened the resource before it counted."""
        self.uses = dict(self._read_uses())

    def counts_from(self, student: int, obj: int) -> int | None:
        """Returns the time from which this student's work on the object counts, or None."""
        if student not in self.enrolments:
            return None
        if obj in self.taught:
            return ALWAYS
        group = self.enrolments[student].group_id
        keys = ((obj, None, None), (obj, group, None), (obj, None, student))
        times = (time for key in keys for time in self._approvals.get(key, ()))
        return min(times, default=None)

    def active_weeks(self, now: datetime, weeks: int) -> set[tuple[int, int]]:
        """Returns (how many weeks ago, student) for each week in which a student did some work."""
        end = milliseconds(now)
        lately = self.events.filter(time__gt=end - weeks * 7 * DAY, time__lte=end)
        rows = lately.values_list((end - F("time")) / (7 * DAY), "student", "object")
        return {
            (week, student)
            for week, student, obj, last in rows.annotate(Max("time"))
            if (start := self.counts_from(student, self.canonical[obj])) is not None
            and last >= start
        }

    def _read_uses(self) -> Iterator[tuple[Pair, Use]]:
        """Yields each student's use of each resource.

        The database sums up most pairs. Only the doubtful ones are read event by event.
        """
        rows = self.events.values_list("student", "object")
        summaries = rows.annotate(Max("progress"), Min("time"), Max("time"), Count("pk"))
        doubtful: dict[Pair, int] = {}
        for pair, own in grouped(
            ((s, self.canonical[o]), rest) for s, o, *rest in summaries
        ).items():
            if (start := self.counts_from(*pair)) is None:
                continue
            progresses, first_times, last_times, counts = zip(*own, strict=True)
            use = Use(max(filter(None, progresses), default=0), max(last_times))
            if min(first_times) < start:
                self.opened_before.add(pair)
            may_be_stuck = not use.finished and sum(counts) >= DAYS_OF_RETURNING
            if use.last >= start and (pair in self.opened_before or may_be_stuck):
                doubtful[pair] = start
            elif use.last >= start:
                yield pair, use
        yield from self._read_closely(doubtful)

    def _read_closely(self, starts: Mapping[Pair, int]) -> Iterator[tuple[Pair, Use]]:
        students, objects = {pair[0] for pair in starts}, {pair[1] for pair in starts}
        events = self.events.filter(
            student__in=students,
            object__in=[pk for pk in self.canonical if self.canonical[pk] in objects],
        )
        rows = events.values_list("student", "object", "time", "progress")
        by_pair = grouped(((row[0], self.canonical[row[1]]), row[2:]) for row in rows)
        for pair, start in starts.items():
            if counted := [(time, share or 0) for time, share in by_pair[pair] if time >= start]:
                times, progresses = zip(*counted, strict=True)
                joined = self.enrolments[pair[0]].joined_at
                is_stuck = max(progresses) < FULL_PROGRESS and keeps_returning(times, joined)
                yield pair, Use(max(progresses), max(times), is_stuck)
