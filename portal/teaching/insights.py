"""How a class is getting on. Only the course's own objects and quizzes are looked at."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Max, Min
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.activity.clock import milliseconds, moment_of
from portal.activity.models import Attempt, Dismissal, Event
from portal.catalogue.access import about, objects_for_teachers
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.site import site_settings
from portal.courses.access import followed
from portal.courses.decisions import approval_times
from portal.courses.guidance import load_guidance
from portal.courses.models import Course, Decision, Enrolment, Lesson, Material, Quiz
from recommender.history import DAY, FULL_PROGRESS

WEEKS = 12
DAYS_OF_RETURNING = 3
"""Opening an object on this many days without finishing it is being stuck."""


class Use(NamedTuple):
    progress: float
    first: int
    last: int
    days: int

    @property
    def finished(self) -> bool:
        return self.progress >= FULL_PROGRESS


@dataclass
class Learner:
    enrolment: Enrolment
    uses: dict[int, Use] = field(default_factory=dict)
    best: dict[int, Attempt] = field(default_factory=dict)
    """By quiz."""
    last_active: datetime | None = None
    troubles: list[str] = field(default_factory=list)
    offered: set[int] = field(default_factory=set)
    """Approved for them, and not opened before that."""

    def was_active(self, moment: datetime) -> None:
        self.last_active = max(moment, self.last_active or moment)

    def finished(self, objects: Collection[int]) -> int:
        return sum(pk in self.uses and self.uses[pk].finished for pk in objects)

    @property
    def taken(self) -> int:
        return len(self.offered & self.uses.keys())


class Tally(NamedTuple):
    about: Lesson | Quiz | LearningObject
    total: int
    done: int
    begun: int


class Insights:
    def __init__(self, course: Course) -> None:
        self.course = course
        enrolments = followed(course).select_related("student", "group")
        self.learners = {
            one.student_id: Learner(one)
            for one in enrolments.order_by("student__name", "student__username")
        }
        blocked = course.decisions.filter(verdict=Decision.Verdict.BLOCK).values("object")
        objects = objects_for_teachers().exclude(visibility="teachers").exclude(pk__in=blocked)
        materials = Material.objects.filter(about(objects), lesson__course=course)
        self.lessons = list(course.lessons.defer("text"))
        self.materials = grouped(materials.values_list("lesson", "object"))
        self.taught = {pk for own in self.materials.values() for pk in own}
        quizzes = Quiz.objects.filter(lesson__course=course, is_hidden=False)
        self.quizzes = quizzes.defer("questions").in_bulk()
        self.approved_at = approval_times(course.decisions.all())
        self.objects = objects.only("title").in_bulk({*self.taught, *self.approved_at})
        self.opened_before: set[tuple[int, int]] = set()
        self.active_weeks: set[tuple[int, int]] = set()
        self.now = timezone.now()
        self._read_events()
        self._read_attempts()
        self._read_dismissals()
        self._read_approvals()

    def _read_events(self) -> None:
        events = Event.objects.filter(
            student__in=followed(self.course).values("student"), object__in=self.objects
        )
        rows = events.values_list("student", "object").annotate(
            Max("progress"), Min("time"), Max("time"), days=Count(F("time") / DAY, distinct=True)
        )
        for student, obj, progress, *times in rows:
            # What a student did before an object was approved was no part of the course.
            if obj not in self.taught and moment_of(times[0]) < self.approved_at[obj]:
                self.opened_before.add((student, obj))
            elif learner := self.learners.get(student):
                use = learner.uses[obj] = Use(progress or 0, *times)
                learner.was_active(moment_of(use.last))
                if use.days >= DAYS_OF_RETURNING and not use.finished:
                    trouble = _("Keeps returning to “%(title)s” without finishing it.")
                    learner.troubles.append(trouble % {"title": self.objects[obj]})
        now = milliseconds(self.now)
        lately = events.filter(time__gt=now - WEEKS * 7 * DAY, time__lte=now)
        weeks = lately.values_list((now - F("time")) / (7 * DAY), "student", "object").distinct()
        self.active_weeks.update(row[:2] for row in weeks if row[1:] not in self.opened_before)

    def _read_attempts(self) -> None:
        attempts = Attempt.objects.filter(quiz__in=self.quizzes).defer("marks")
        for attempt in attempts.order_by("passed", "percent"):
            if learner := self.learners.get(attempt.student_id):
                learner.best[attempt.quiz_id] = attempt
                learner.was_active(attempt.at)
                self.active_weeks.add(((self.now - attempt.at).days // 7, attempt.student_id))
        for learner in self.learners.values():
            learner.troubles += [
                _("Has not passed the quiz “%(title)s”.") % {"title": self.quizzes[quiz]}
                for quiz, attempt in learner.best.items()
                if not attempt.passed
            ]

    def _read_dismissals(self) -> None:
        hard = Dismissal.objects.filter(reason=Dismissal.Reason.TOO_HARD, object__in=self.objects)
        for student, obj, at in hard.values_list("student", "object", "at"):
            if obj not in self.taught and at < self.approved_at[obj]:
                continue
            if (learner := self.learners.get(student)) and not learner.finished([obj]):
                trouble = _("Found “%(title)s” too hard.")
                learner.troubles.append(trouble % {"title": self.objects[obj]})

    def _read_approvals(self) -> None:
        since = {pk: milliseconds(at) for pk, at in self.approved_at.items() if pk in self.objects}
        for student, (guidance,) in load_guidance(self.learners, self.course).items():
            learner = self.learners[student]
            learner.offered = {
                pk
                for pk in since.keys() & guidance.approved
                if (student, pk) not in self.opened_before
                if pk not in learner.uses or learner.uses[pk].first >= since[pk]
            }

    def by_lesson(self) -> list[Tally]:
        """Done is every resource finished."""
        tallies, everyone = [], self.learners.values()
        for lesson in self.lessons:
            if objects := self.materials[lesson.pk]:
                done = sum(one.finished(objects) == len(objects) for one in everyone)
                begun = sum(not one.uses.keys().isdisjoint(objects) for one in everyone)
                tallies.append(Tally(lesson, len(everyone), done, begun - done))
        return tallies

    def by_quiz(self) -> list[Tally]:
        results = Counter(
            (quiz, attempt.passed)
            for learner in self.learners.values()
            for quiz, attempt in learner.best.items()
        )
        return [
            Tally(quiz, len(self.learners), results[pk, True], results[pk, False])
            for pk, quiz in self.quizzes.items()
        ]

    def by_suggestion(self) -> list[Tally]:
        """The most taken first."""
        uses = grouped(
            (pk, one.uses.get(pk)) for one in self.learners.values() for pk in one.offered
        )
        tallies = []
        for pk, own in uses.items():
            done = sum(use.finished for use in own if use)
            tallies.append(Tally(self.objects[pk], len(own), done, sum(map(bool, own)) - done))
        return sorted(tallies, key=lambda tally: (-tally.done - tally.begun, tally.about.pk))

    def by_week(self) -> list[tuple[datetime, int]]:
        """Each week's end, and the students who were active in it. Oldest first."""
        counts = Counter(week for week, _student in self.active_weeks)
        return [(self.now - timedelta(weeks=ago), counts[ago]) for ago in range(WEEKS)[::-1]]

    def stuck(self) -> list[Learner]:
        return [learner for learner in self.learners.values() if learner.troubles]

    def inactive(self) -> list[Learner]:
        """Someone who has only just joined is not inactive yet."""
        limit = self.now - timedelta(days=site_settings().inactive_days)
        return [
            learner
            for learner in self.learners.values()
            if learner.enrolment.joined_at < limit and (learner.last_active or limit) <= limit
        ]

    def table(self) -> list[list[str | int]]:
        """A heading, and a row for each student."""
        lessons = [lesson for lesson in self.lessons if self.materials[lesson.pk]]
        inactive = {id(learner) for learner in self.inactive()}
        heading = [_("Username"), _("Name"), _("Group"), _("Last active"), _("Inactive")]
        heading += [_("Stuck"), _("Resources finished"), _("Resources in lessons")]
        heading += [_("Suggestions taken"), _("Suggestions offered")]
        heading += [f"{part} (%)" for part in (*lessons, *self.quizzes.values())]
        rows: list[list[str | int]] = [list(heading)]
        for one in self.learners.values():
            student, group = one.enrolment.student, one.enrolment.group
            last = timezone.localdate(one.last_active).isoformat() if one.last_active else ""
            shares = (self.materials[lesson.pk] for lesson in lessons)
            rows.append(
                [
                    *(student.username, student.name, str(group or ""), last),
                    *(_("yes") if id(one) in inactive else _("no"), " ".join(one.troubles)),
                    *(one.finished(self.taught), len(self.taught), one.taken, len(one.offered)),
                    *(round(100 * one.finished(objects) / len(objects)) for objects in shares),
                    *(one.best[pk].percent if pk in one.best else "" for pk in self.quizzes),
                ]
            )
        return rows
