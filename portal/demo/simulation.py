"""Simulated students, who mostly follow their interests and the order of prerequisites."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from portal.accounts.models import LearningStyle, Profile, User
from portal.activity.clock import milliseconds
from portal.activity.events import NewEvent, save_events
from portal.catalogue.kinds import Kind
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.courses.models import Course
from portal.profiles.saving import save_profile

HOUR = 3_600_000


@dataclass(frozen=True)
class Item:
    id: int
    language: str
    topics: frozenset[int]
    requires: frozenset[int]
    appeal: float


class Simulation:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.tree = SubjectTree.load()
        objects = LearningObject.objects.prefetch_related("subjects", "prerequisites").order_by(
            "pk"
        )
        self.items = [
            Item(
                obj.pk,
                obj.language,
                frozenset(self.tree.above(subject.pk for subject in obj.subjects.all()).by_id),
                frozenset(need.required_id or 0 for need in obj.prerequisites.all()),
                self.random.uniform(0.8, 1.6) if obj.text else self.random.uniform(0.4, 1.2),
            )
            for obj in objects
        ]

    def simulate_student(
        self, student: User, language: str, courses: Sequence[Course], visits: int
    ) -> None:
        """Gives the student a profile, courses, and a past."""
        student.courses.set(courses)
        covered = sorted({subject.pk for course in courses for subject in course.subjects.all()})
        leaves = sorted(pk for pk in self.tree.by_id if not self.tree.children(pk))
        interests = [self.random.choice(self.tree.below(covered)), self.random.choice(leaves)]
        profile = Profile(
            user=student,
            language=language,
            reads=[language],
            style=self.random.choice(LearningStyle.values),
            formats=[self.random.choice((Kind.TEXT.value, Kind.INTERACTIVE.value))],
            minutes=self.random.choice((10, 20, 30, None)),
        )
        save_profile(profile, interests)
        readable = [item for item in self.items if item.language == language]
        save_events(self._past(student, readable, {*covered, *interests}, visits))

    def _past(
        self, student: User, items: list[Item], likes: set[int], visits: int
    ) -> list[NewEvent]:
        time = milliseconds(timezone.now()) - visits * 48 * HOUR
        seen: list[int] = []
        events = []
        for _ in range(visits):
            unseen = [item for item in items if item.id not in seen]
            (item,) = self.random.choices(unseen, [_draw(item, likes, seen) for item in unseen])
            seen.append(item.id)
            time += self.random.randrange(HOUR, 48 * HOUR)
            stars = self.random.gauss(2.4 + item.appeal + bool(likes & item.topics) / 2, 0.6)
            rating = min(max(round(stars), 1), 5) if self.random.random() < 0.4 else None
            progress = 1.0 if stars > 3.4 else round(self.random.uniform(0.1, 0.7), 2)
            events.append(NewEvent(student.pk, item.id, time, progress, rating))
        return events


def _draw(item: Item, likes: set[int], seen: list[int]) -> float:
    follows_on = bool(seen) and seen[-1] in item.requires
    is_ready = item.requires.issubset(seen)
    return (
        item.appeal * (1 + 9 * bool(likes & item.topics)) * (1 + 15 * follows_on) * (0.2 + is_ready)
    )
