"""Redacts a student's arguments, so that a teacher reads of no activity outside their courses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Min
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.activity.clock import moment_of
from portal.activity.models import Event
from portal.courses.access import taught_courses
from portal.courses.decisions import approval_times
from portal.courses.guidance import Guidance, load_guidance
from portal.courses.models import Decision
from portal.recommendations.recommendations import Recommendation
from portal.recommendations.wording.entries import TeacherReads
from portal.recommendations.wording.evidence import WORDING
from portal.recommendations.wording.sentences import WordedArgument
from portal.recommendations.wording.titles import OWN_ACTIVITY
from recommender.arguments.program import WEIGHED, Kind
from recommender.arguments.tree import Argument


class SharedCourses(NamedTuple):
    """The courses that a teacher and a student share, and the objects studied in them."""

    courses: Mapping[int, Guidance]
    objects: Collection[int]

    def any_course_has(self, part: str, pk: int) -> bool:
        return any(pk in getattr(course, part) for course in self.courses.values())


def shared_courses_by_student(teacher: User, students: Sequence[User]) -> dict[int, SharedCourses]:
    """Returns what the teacher shares with each student, by the student's id.

    Draft courses do not count, and approving an object reveals nothing of what came before.
    """
    ids, taught = [student.pk for student in students], taught_courses(teacher)
    own, attended = set(taught.values_list("pk", flat=True)), load_guidance(ids)
    shared = {pk: {one.course: one for one in attended[pk] if one.course in own} for pk in ids}
    courses = {course for pk in ids for course in shared[pk]}
    approved_at = approval_times(Decision.objects.filter(course__in=courses))
    events = Event.objects.filter(student__in=ids, object__in=approved_at)
    first_opened = {
        row[:2]: row[2] for row in events.values_list("student", "object").annotate(Min("time"))
    }
    found = {}
    for pk in ids:
        objects = {obj for course in shared[pk].values() for obj in course.taught}
        objects.update(
            obj
            for course in shared[pk].values()
            for obj in approved_at.keys() & course.approved
            if (pk, obj) not in first_opened or moment_of(first_opened[pk, obj]) >= approved_at[obj]
        )
        found[pk] = SharedCourses(shared[pk], objects)
    return found


@dataclass(frozen=True)
class RedactedRecommendation(Recommendation):
    shared_courses: SharedCourses

    @classmethod
    def of(
        cls, recommendation: Recommendation, shared_courses: SharedCourses
    ) -> "RedactedRecommendation":
        return cls(
            recommendation.object,
            recommendation.justification,
            recommendation.writer,
            shared_courses,
        )

    @cached_property
    def reason(self) -> str:
        lead = self.justification.lead
        if lead and self._is_private(lead):
            return _("From their own activity.")
        return self.writer.reason(self.justification)

    @cached_property
    def arguments(self) -> list[WordedArgument]:
        """The arguments, with private ones merged, since even their titles and count would tell."""
        private = {a.rule.name for a in self.justification.arguments if self._is_private(a)}
        merged: dict[object, WordedArgument] = {}
        for argument in self.writer.arguments(self.justification):
            if argument.rule not in private:
                attackers = [name for name in argument.attacked_by if name not in private]
                merged[argument.rule] = argument._replace(attacked_by=attackers)
            elif argument.rule == "rejected":
                text = _("The teacher of another of their courses rejected it.")
                merged[argument.rule] = argument._replace(text=text)
            elif argument.kind != Kind.EXCEPTION:
                key = argument.stance, argument.kind in WEIGHED
                merged[key] = _redacted(argument, merged.get(key))
        return list(merged.values())

    def _is_private(self, argument: Argument) -> bool:
        return not all(self._teacher_may_read(premise.name) for premise in argument.premises)

    def _teacher_may_read(self, premise: str) -> bool:
        facts, profile, names = self.writer.facts[premise], self.writer.profile, self.writer.names
        shared, pk = self.shared_courses, self.object.pk
        quiz, goal = names.quizzes.get((profile.user_id, pk)), names.goals.get(facts.goal)
        is_cited_shared = facts.object in shared.objects
        allowed = {
            TeacherReads.NEVER: False,
            TeacherReads.ALWAYS: True,
            TeacherReads.IF_OBJECT_IS_SHARED: pk in shared.objects,
            TeacherReads.IF_CITED_OBJECT_IS_SHARED: is_cited_shared,
            TeacherReads.UNLESS_CITED_OBJECT_IS_PRIVATE: is_cited_shared or not facts.object,
            TeacherReads.IF_SUBJECT_IS_SHARED: shared.any_course_has("subjects", facts.subject),
            TeacherReads.IF_QUIZ_IS_SHARED: quiz and quiz.lesson.course_id in shared.courses,
            TeacherReads.IF_GOAL_IS_SHARED: goal and goal.course_id in shared.courses,
            TeacherReads.IF_TAUGHT_THERE: shared.any_course_has("taught", pk),
            TeacherReads.IF_APPROVED_THERE: shared.any_course_has("approved", pk),
            TeacherReads.IF_PINNED_THERE: shared.any_course_has("pinned", pk),
            TeacherReads.IF_REJECTED_THERE: shared.any_course_has("rejected", pk),
            TeacherReads.IF_LEVEL_IS_DECLARED: profile.level,
        }
        return bool(allowed[WORDING[premise].teacher_reads])


def _redacted(argument: WordedArgument, so_far: WordedArgument | None) -> WordedArgument:
    return argument._replace(
        rule=OWN_ACTIVITY,
        strength=1,
        contribution=argument.contribution + (so_far.contribution if so_far else 0),
        defeated=argument.defeated and (so_far is None or so_far.defeated),
        text=_("From their own activity."),
        attacked_by=[],
    )
