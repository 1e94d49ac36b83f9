"""Checks an English sentence of a justification against the database.

Where a claim rests on a learned model, such as an audience or a trend, only its footing is checked.
"""

import re
from collections import defaultdict
from functools import cache
from importlib import import_module
from itertools import pairwise
from pathlib import Path
from pkgutil import iter_modules

from portal.activity.models import Event
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.catalogue.vocabularies import DIFFICULTY
from portal.core.grouping import grouped
from portal.courses.models import Decision
from portal.recommendations.snapshots import current_engine
from tests.claims import CLAIMS

# A method's test file declares the claims that its sentences make.
for module in iter_modules([Path(__file__).with_name("evidence")]):
    import_module(f"tests.evidence.{module.name}")

GLUE = r"(?i)popularity is the only reason so far:|\band\b|\bit\b|[,. ]"


class Truth:
    def __init__(self):
        self.objects = (
            LearningObject.objects.select_related("repository")
            .prefetch_related("subjects")
            .in_bulk()
        )
        snapshot = current_engine().snapshot
        ids, clusters = snapshot.catalogue.object_ids.by_row, snapshot.content.clusters.of_object
        self.cluster = dict(zip(ids.tolist(), clusters, strict=False))
        self.topics = cache(self.topics)
        self.tree = SubjectTree.load()
        self.paths = defaultdict(list)
        self.progress = defaultdict(dict)
        self.rating = defaultdict(dict)
        self.openers = defaultdict(set)
        self.times = defaultdict(dict)
        self.last_time = {}
        self.went_on = defaultdict(set)
        for event in Event.objects.filter(student__role="student").order_by("time", "pk"):
            student, obj = event.student_id, event.object_id
            self.paths[student].append(obj)
            self.openers[obj].add(student)
            self.times[obj].setdefault(student, event.time)
            self.last_time[student] = event.time
            self.progress[obj][student] = max(
                self.progress[obj].get(student, 0), event.progress or 0
            )
            if event.rating:
                self.rating[obj][student] = event.rating
        for student, path in self.paths.items():
            for at, (before, after) in enumerate(pairwise(path), start=1):
                if path.index(after) == at:
                    self.went_on[before, after].add(student)
        self.later = defaultdict(set)
        for student, path in self.paths.items():
            firsts = list(dict.fromkeys(path))
            for at, before in enumerate(firsts):
                for after in firsts[at + 1 : at + 9]:
                    self.later[before, after].add(student)
        self.partners = grouped(pair[::step] for pair in self.later for step in (1, -1))
        self.seen = set()

    def check(self, person, obj, sentence):
        """Fails on a false claim, and on any words that no claim accounts for."""
        self.person, self.obj, rest = person, self.objects[obj.pk], sentence
        for pattern, check in CLAIMS.items():
            if match := pattern.search(rest):
                assert check(self, *match.groups()), f"{person} on {obj.identifier}: {sentence}"
                self.seen.add(pattern)
                rest = rest.replace(match[0], "")
        assert rest != sentence, f"unchecked: {sentence}"
        assert not re.sub(GLUE, "", rest), f"unchecked: {rest}"

    def earlier(self, title, relation="opened"):
        """The objects of that title with which the person did that."""
        me = self.person.pk
        return [
            obj
            for obj in set(self.paths[me])
            if self.objects[obj].title == title
            and self.objects[obj].visibility == "everyone"
            and {
                "rated highly": self.rating[obj].get(me, 0) >= 4,
                "rated low": self.rating[obj].get(me, 5) <= 2,
                "finished": self.progress[obj][me] >= 0.95,
                "nearly finished": 0.8 <= self.progress[obj][me] < 0.95,
                "opened": True,
            }[relation]
        ]

    def others(self, did):
        return sum(map(did, self.openers[self.obj.pk] - {self.person.pk}))

    def liked(self, student):
        rating = self.rating[self.obj.pk].get(student)
        return rating >= 4 if rating else self.progress[self.obj.pk][student] >= 0.8

    def disliked(self, student):
        return self.rating[self.obj.pk].get(student, 5) <= 2

    def topics(self, obj):
        return self.tree.above(s.pk for s in self.objects[obj].subjects.all()).by_id

    def is_about(self, name, subjects):
        topics = self.topics(self.obj.pk)
        return any(pk in topics and topics[pk].name == name for pk in subjects)

    def paths_named(self, obj, name):
        """The chains from a root to those of an object's topics that have this name."""
        return [self.tree.path(pk) for pk, topic in self.topics(obj).items() if topic.name == name]

    def known(self, name, title, relation):
        """The chains of the student's own subjects with this name."""
        if title:
            return [p for obj in self.earlier(title, relation) for p in self.paths_named(obj, name)]
        chosen = self.person.interests.filter(subject__name=name)
        return [self.tree.path(interest.subject_id) for interest in chosen]

    def together(self, obj):
        return self.later.get((obj, self.obj.pk), set()) | self.later.get((self.obj.pk, obj), set())

    def level_gap(self):
        levels = [
            DIFFICULTY.place(self.objects[obj].difficulty) for obj in self.paths[self.person.pk]
        ]
        levels = [level for level in levels if level > 0]
        return [DIFFICULTY.place(self.obj.difficulty) - edge(levels) for edge in (max, min)]

    def decided(self, *, approved):
        decisions = Decision.objects.filter(course__students=self.person, object=self.obj)
        return decisions.filter(verdict="approve" if approved else "reject").exists()

    @property
    def profile(self):
        return self.person.preferences
