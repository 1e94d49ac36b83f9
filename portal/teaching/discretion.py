"""A student's arguments as a teacher may read them: nothing of activity outside their courses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.advice.recommendations import Recommendation
from portal.advice.wording.titles import OWN_ACTIVITY
from portal.advice.wording.voice import WordedArgument
from portal.courses.access import taught_courses
from portal.courses.guidance import load_guidance
from portal.courses.models import Course
from recommender.arguments.program import WEIGHED, Kind
from recommender.arguments.tree import Argument
from recommender.evidence import equipment, fit, subjects

# A premise that is named nowhere here counts as private, so a new one cannot leak.
IMPERSONAL = {
    *(*fit.METHOD.premises, *subjects.METHOD.premises, *equipment.METHOD.premises),
    *("visible", "searching", "title_matches", "is_copy", "dead_link", "costs_money"),
    *("institution_licensed", "low_quality", "popularity", "very_popular", "seldom_opened"),
    *("teacher_approved", "teacher_pinned", "teacher_rejected", "awaits_approval"),
}
ABOUT_THIS_OBJECT = {"opened", "discovering", "dismissed"}
FROM_A_QUIZ = {"quiz_builds_on_it", "quiz_covers_it"}
FROM_AN_INTEREST_OR_AN_OBJECT = {"descriptors_match", "closest_descriptor"}
FROM_THE_LEVEL_IF_DECLARED = {"suits_level", "too_hard"}


class Purview(NamedTuple):
    """The courses that a teacher and a student share, and the objects in them."""

    courses: Collection[int]
    objects: Collection[int]


def purviews(teacher: User, course: Course, students: Sequence[User]) -> dict[int, Purview]:
    ids = [student.pk for student in students]
    taught = set(taught_courses(teacher).values_list("pk", flat=True))
    attended = load_guidance(ids)
    drafted = load_guidance(ids, course) if course.state == Course.State.DRAFT else {}
    found = {}
    for pk in ids:
        shared = [one for one in (*attended[pk], *drafted.get(pk, ())) if one.course in taught]
        objects = {obj for one in shared for obj in (*one.taught, *one.approved)}
        found[pk] = Purview({one.course for one in shared}, objects)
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
