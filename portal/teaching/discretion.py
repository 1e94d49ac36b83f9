"""A student's arguments as a teacher may read them: nothing of activity outside their courses."""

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
from portal.recommendations.wording.titles import OWN_ACTIVITY
from portal.recommendations.wording.voice import WordedArgument
from recommender.arguments.program import WEIGHED, Kind
from recommender.arguments.tree import Argument
from recommender.evidence import equipment, fit

# A premise that is named nowhere here counts as private, so a new one cannot leak.
IMPERSONAL = {
    *(*fit.METHOD.premises, *equipment.METHOD.premises, "in_interests", "awaits_approval"),
    *("visible", "searching", "title_matches", "is_copy", "dead_link", "costs_money"),
    *("institution_licensed", "low_quality", "popularity", "very_popular", "seldom_opened"),
}
ABOUT_THIS_OBJECT = {"opened", "discovering", "dismissed"}
FROM_A_COURSE = {
    "in_course_lesson": "taught",
    "teacher_approved": "approved",
    "teacher_pinned": "pinned",
    "teacher_rejected": "rejected",
}
FROM_A_QUIZ = {"quiz_builds_on_it", "quiz_covers_it"}
FROM_AN_INTEREST_OR_AN_OBJECT = {"descriptors_match", "closest_descriptor"}
FROM_THE_LEVEL_IF_DECLARED = {"suits_level", "too_hard"}


class Purview(NamedTuple):
    """The courses that a teacher and a student share, and the objects studied in them."""

    courses: Mapping[int, Guidance]
    objects: Collection[int]

    def holds(self, part: str, pk: int) -> bool:
        return any(pk in getattr(course, part) for course in self.courses.values())


def purviews(teacher: User, students: Sequence[User]) -> dict[int, Purview]:
    """Drafts give none, and approving an object reveals nothing of what came before."""
    ids, taught = [student.pk for student in students], taught_courses(teacher)
    own, attended = set(taught.values_list("pk", flat=True)), load_guidance(ids)
    shared = {pk: {one.course: one for one in attended[pk] if one.course in own} for pk in ids}
    courses = {course for pk in ids for course in shared[pk]}
    approved_at = approval_times(Decision.objects.filter(course__in=courses))
    events = Event.objects.filter(student__in=ids, object__in=approved_at)
    first = {
        row[:2]: row[2] for row in events.values_list("student", "object").annotate(Min("time"))
    }
    found = {}
    for pk in ids:
        objects = {obj for course in shared[pk].values() for obj in course.taught}
        objects.update(
            obj
            for course in shared[pk].values()
            for obj in approved_at.keys() & course.approved
            if (pk, obj) not in first or moment_of(first[pk, obj]) >= approved_at[obj]
        )
        found[pk] = Purview(shared[pk], objects)
    return found


@dataclass(frozen=True)
class Discreet(Recommendation):
    purview: Purview

    @classmethod
    def of(cls, advice: Recommendation, purview: Purview) -> "Discreet":
        return cls(advice.object, advice.justification, advice.voice, purview)

    @cached_property
    def reason(self) -> str:
        lead = self.justification.lead
        if lead and self._is_private(lead):
            return _("From their own activity.")
        return self.voice.reason(self.justification)

    @cached_property
    def arguments(self) -> list[WordedArgument]:
        """The private ones merge, since even their titles and their number would tell."""
        private = {a.rule.name for a in self.justification.arguments if self._is_private(a)}
        merged: dict[object, WordedArgument] = {}
        for argument in self.voice.arguments(self.justification):
            if argument.rule not in private:
                attackers = [name for name in argument.attacked_by if name not in private]
                merged[argument.rule] = argument._replace(attacked_by=attackers)
            elif argument.rule == "rejected":
                text = _("The teacher of another of their courses rejected it.")
                merged[argument.rule] = argument._replace(text=text)
            elif argument.kind != Kind.EXCEPTION:
                key = argument.stance, argument.kind in WEIGHED
                merged[key] = _veiled(argument, merged.get(key))
        return list(merged.values())

    def _is_private(self, argument: Argument) -> bool:
        return not all(self._may_tell(premise.name) for premise in argument.premises)

    def _may_tell(self, premise: str) -> bool:
        facts, profile = self.voice.facts[premise], self.voice.profile
        if premise in ABOUT_THIS_OBJECT:
            return self.object.pk in self.purview.objects
        if premise in FROM_A_COURSE:
            return self.purview.holds(FROM_A_COURSE[premise], self.object.pk)
        if premise == "in_course_subject":
            return self.purview.holds("subjects", facts.subject)
        if premise in FROM_A_QUIZ:
            quiz = self.voice.names.quizzes.get((profile.user_id, self.object.pk))
            return quiz is not None and quiz.lesson.course_id in self.purview.courses
        if goal := self.voice.names.goals.get(facts.goal):
            return goal.course_id in self.purview.courses
        if facts.object:
            return facts.object in self.purview.objects
        if premise in FROM_THE_LEVEL_IF_DECLARED:
            return bool(profile.level)
        return premise in IMPERSONAL or premise in FROM_AN_INTEREST_OR_AN_OBJECT


def _veiled(argument: WordedArgument, so_far: WordedArgument | None) -> WordedArgument:
    return argument._replace(
        rule=OWN_ACTIVITY,
        strength=1,
        contribution=argument.contribution + (so_far.contribution if so_far else 0),
        defeated=argument.defeated and (so_far is None or so_far.defeated),
        text=_("From their own activity."),
        attacked_by=[],
    )
