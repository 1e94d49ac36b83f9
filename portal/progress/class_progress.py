"""Sums up a class's progress for its teachers, from only the course's own objects and quizzes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from portal.activity.clock import moment_of
from portal.activity.models import Dismissal
from portal.assessment.models import Attempt, Quiz
from portal.catalogue.access import object_is_in
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.site import site_settings
from portal.courses.access import tracked_enrolments
from portal.courses.guidance import load_guidance
from portal.courses.models import Course, Enrolment, Lesson, Material
from portal.courses.policy import class_policy
from portal.progress.class_work import ClassWork, Use
from portal.progress.completion import Completion, completion_of

WEEKS = 12


@dataclass
class StudentProgress:
    enrolment: Enrolment
    uses: dict[int, Use] = field(default_factory=dict)
    best: dict[int, Attempt] = field(default_factory=dict)
    """The student's best attempt at each quiz, by the quiz's id."""
    last_active: datetime | None = None
    troubles: list[str] = field(default_factory=list)
    offered: set[int] = field(default_factory=set)
    """Objects approved or pinned for them, less any opened before and not shown to them again."""

    def was_active(self, moment: datetime) -> None:
        self.last_active = max(moment, self.last_active or moment)

    def finished(self, objects: Collection[int]) -> int:
        return completion_of(map(self.uses.get, objects)).finished

    @property
    def taken(self) -> int:
        return len(self.offered & self.uses.keys())


class Tally(NamedTuple):
    about: Lesson | Quiz | LearningObject
    total: int
    done: int
    begun: int


class ClassProgress:
    def __init__(self, course: Course) -> None:
        self.course = course
        enrolments = tracked_enrolments(course).select_related("student", "group")
        self.learners = {
            one.student_id: StudentProgress(one)
            for one in enrolments.order_by("student__name", "student__username")
        }
        shown = class_policy(course).objects()
        materials = Material.objects.filter(object_is_in(shown), lesson__course=course)
        placed = list(materials.values_list("lesson", "object"))
        self.work = ClassWork(
            course,
            {pk: learner.enrolment for pk, learner in self.learners.items()},
            [obj for _lesson, obj in placed],
        )
        self.materials = grouped((lesson, self.work.canonical[obj]) for lesson, obj in placed)
        self.taught = self.work.taught
        quizzes = Quiz.objects.filter(lesson__course=course, is_hidden=False)
        self.quizzes = quizzes.defer("questions").order_by("lesson__position", "position").in_bulk()
        self.quizzes_by_lesson = grouped((quiz.lesson_id, pk) for pk, quiz in self.quizzes.items())
        self.lessons = [
            lesson
            for lesson in course.lessons.defer("text")
            if self.materials[lesson.pk] or self.quizzes_by_lesson[lesson.pk]
        ]
        # By descending id, so that of duplicates the earliest gives its title.
        objects = shown.filter(pk__in=self.work.canonical).only("title").order_by("-pk")
        self.objects = {self.work.canonical[obj.pk]: obj for obj in objects}
        self.now = timezone.now()
        self.active_weeks = self.work.active_weeks(self.now, WEEKS)
        self._read_uses()
        self._read_attempts()
        self._read_dismissals()
        self._read_approvals()

    def _read_uses(self) -> None:
        for (student, obj), use in self.work.uses.items():
            if obj in self.objects:
                learner = self.learners[student]
                learner.uses[obj] = use
                learner.was_active(moment_of(use.last))
                if use.keeps_returning:
                    trouble = _("Keeps returning to “%(title)s” without finishing it.")
                    learner.troubles.append(trouble % {"title": self.objects[obj]})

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
        hard = Dismissal.objects.filter(
            reason=Dismissal.Reason.TOO_HARD, object__in=self.work.canonical
        )
        for student, pk, at in hard.values_list("student", "object", "at"):
            obj = self.work.canonical[pk]
            start = self.work.counts_from(student, obj)
            if start is None or obj not in self.objects:
                continue
            learner = self.learners[student]
            is_in_course = at >= max(moment_of(start), learner.enrolment.joined_at)
            if is_in_course and not learner.finished([obj]):
                trouble = _("Found “%(title)s” too hard.")
                learner.troubles.append(trouble % {"title": self.objects[obj]})

    def _read_approvals(self) -> None:
        for student, (guidance,) in load_guidance(self.learners, self.course).items():
            learner = self.learners[student]
            learner.offered = {
                pk
                for pk in self.objects.keys() & guidance.approved
                if pk in guidance.pinned
                or pk in learner.uses
                or (student, pk) not in self.work.opened_before
            }

    def completion(self, learner: StudentProgress, lesson: Lesson) -> Completion:
        uses = map(learner.uses.get, self.materials[lesson.pk])
        return completion_of([*uses, *map(learner.best.get, self.quizzes_by_lesson[lesson.pk])])

    def by_lesson(self) -> list[Tally]:
        """Counts who has finished each lesson, and who has only begun it."""
        tallies = []
        for lesson in self.lessons:
            everyone = [self.completion(learner, lesson) for learner in self.learners.values()]
            done = sum(one.is_finished for one in everyone)
            begun = sum(one.opened > 0 for one in everyone)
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
        """Counts who has finished or begun each approved suggestion, the most taken first."""
        uses = grouped(
            (pk, one.uses.get(pk)) for one in self.learners.values() for pk in one.offered
        )
        tallies = []
        for pk, own in uses.items():
            done = sum(use.finished for use in own if use)
            tallies.append(Tally(self.objects[pk], len(own), done, sum(map(bool, own)) - done))
        return sorted(tallies, key=lambda tally: (-tally.done - tally.begun, tally.about.pk))

    def by_week(self) -> list[tuple[datetime, int]]:
        """Returns each week's end, and how many students were active in it, oldest first."""
        counts = Counter(week for week, _student in self.active_weeks)
        return [(self.now - timedelta(weeks=ago), counts[ago]) for ago in range(WEEKS)[::-1]]

    def stuck(self) -> list[StudentProgress]:
        return [learner for learner in self.learners.values() if learner.troubles]

    def inactive(self) -> list[StudentProgress]:
        """Returns the students who have not been active lately.

        Someone who has only just joined is not inactive yet, unless they never signed in.
        """
        limit = self.now - timedelta(days=site_settings().inactive_days)
        return [
            learner
            for learner in self.learners.values()
            if learner.enrolment.joined_at < limit or not learner.enrolment.student.last_login
            if (learner.last_active or limit) <= limit
        ]

    def table(self) -> list[list[str | int]]:
        """Returns the table to export: a heading, and a row for each student."""
        inactive = {id(learner) for learner in self.inactive()}
        heading = [_("Username"), _("Name"), _("Group"), _("Last active"), _("Inactive")]
        heading += [_("Stuck"), _("Resources finished"), _("Resources in lessons")]
        heading += [_("Suggestions taken"), _("Suggestions offered")]
        heading += [f"{part} (%)" for part in (*self.lessons, *self.quizzes.values())]
        rows: list[list[str | int]] = [list(heading)]
        for one in self.learners.values():
            student, group = one.enrolment.student, one.enrolment.group
            last = timezone.localdate(one.last_active).isoformat() if one.last_active else ""
            rows.append(
                [
                    *(student.username, student.name, str(group or ""), last),
                    *(_("yes") if id(one) in inactive else _("no"), " ".join(one.troubles)),
                    *(one.finished(self.taught), len(self.taught), one.taken, len(one.offered)),
                    *(self.completion(one, lesson).percent for lesson in self.lessons),
                    *(one.best[pk].percent if pk in one.best else "" for pk in self.quizzes),
                ]
            )
        return rows
