"""Checks an English sentence of a justification against the database, and nothing else."""

import re
from collections import defaultdict
from itertools import pairwise

from django.utils import timezone

from portal.activity.models import Event
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.courses.models import Decision
from recommender import traits

LANGUAGES = {"English": "en", "Spanish": "es", "French": "fr"}
WAYS = {"seeing": "visual", "listening": "auditory", "reading": "reading", "doing": "kinaesthetic"}
EARLIER = r"“(.+?)”, which you (rated highly|rated low|finished|nearly finished|opened)"
GLUE = r"(?i)popularity is the only reason so far:|\band\b|\bit\b|[,. ]"

CLAIMS = {}


def claim(pattern):
    def register(check):
        CLAIMS[re.compile(pattern, re.IGNORECASE)] = check
        return check

    return register


class Truth:
    def __init__(self):
        self.objects = LearningObject.objects.select_related("repository").in_bulk()
        self.tree = SubjectTree.load()
        self.paths = defaultdict(list)
        self.progress = defaultdict(dict)
        self.rating = defaultdict(dict)
        self.openers = defaultdict(set)
        self.went_on = defaultdict(set)
        for event in Event.objects.filter(student__role="student").order_by("time", "pk"):
            student, obj = event.student_id, event.object_id
            self.paths[student].append(obj)
            self.openers[obj].add(student)
            self.progress[obj][student] = max(
                self.progress[obj].get(student, 0), event.progress or 0
            )
            if event.rating:
                self.rating[obj][student] = event.rating
        for student, path in self.paths.items():
            for at, (before, after) in enumerate(pairwise(path), start=1):
                if path.index(after) == at:
                    self.went_on[before, after].add(student)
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

    def earlier(self, title, relation):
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
        return self.tree.above(self.objects[obj].subjects.values_list("pk", flat=True)).by_id

    def is_about(self, name, subjects):
        topics = self.topics(self.obj.pk)
        return any(pk in topics and topics[pk].name == name for pk in subjects)

    def decided(self, *, approved):
        decisions = Decision.objects.filter(course__students=self.person, object=self.obj)
        return decisions.filter(approved=approved).exists()

    @property
    def profile(self):
        return self.person.preferences


def exactly(stated, actual):
    return 3 <= int(stated) == actual


def at_least(stated, actual):
    return 3 <= int(stated) <= actual


@claim(rf"(\d+) learners went on to this after {EARLIER}")
def _went_on(t, count, *earlier):
    return any(exactly(count, len(t.went_on[obj, t.obj.pk])) for obj in t.earlier(*earlier))


@claim(rf"has been opened straight after {EARLIER}")
def _opened_after(t, *earlier):
    return any(t.went_on[obj, t.obj.pk] for obj in t.earlier(*earlier))


@claim(rf"is similar to {EARLIER}")
def _similar(t, *earlier):
    def words(obj):
        text = " ".join((obj.title, obj.description, *obj.keywords))
        return set(re.findall(r"\w\w+", text.lower()))

    return any(
        words(t.objects[obj]) & words(t.obj) or t.topics(obj).keys() & t.topics(t.obj.pk).keys()
        for obj in t.earlier(*earlier)
    )


@claim(r"is about (.+), one of your interests")
def _interest(t, name):
    return t.is_about(name, t.person.interests.values_list("subject", flat=True))


@claim(r"is about (.+), which your course covers")
def _course(t, name):
    return t.is_about(name, t.person.courses.values_list("subjects", flat=True))


@claim(r"suits learning by (\w+)")
def _style(t, way):
    suited = traits.STYLES_BY_MEDIUM.get(t.obj.kind, 0)
    for term in t.obj.types:
        suited |= traits.STYLES_BY_RESOURCE_TYPE.get(term, 0)
    return t.profile.style == WAYS[way] and traits.Style[WAYS[way].upper()] & suited


@claim(r"is as interactive as suits you")
def _interactive(t):
    suited = "active" if t.profile.style == "kinaesthetic" else "expositive"
    return t.profile.style and t.obj.interactivity_type in (suited, "mixed")


@claim(r"is in (\w+), which is not among the languages that you read")
def _unreadable(t, name):
    tag = LANGUAGES[name]
    return t.obj.language.startswith(tag) and t.profile.reads and tag not in t.profile.reads


@claim(r"is in (\w+) as you prefer")
def _language(t, name):
    return t.obj.language.partition("-")[0] == LANGUAGES[name] == t.profile.language


@claim(r"fits your time at (\d+) min")
def _length(t, minutes):
    return t.obj.seconds == int(minutes) * 60 <= t.profile.minutes * 60


@claim(r"is recent \((\d+)\)")
def _recent(t, year):
    return t.obj.date.year == int(year) and (timezone.localdate() - t.obj.date).days <= 1826


@claim(r"(\d+) learners rated it, and the average is low")
def _rated_low(t, count):
    ratings = t.rating[t.obj.pk].values()
    return exactly(count, len(ratings)) and sum(ratings) / len(ratings) < 3.5


PEERS = "learners with interests like yours"
for pattern, check in {
    rf"(\d+) {PEERS} opened it": lambda t, n: at_least(n, t.others(bool)),
    rf"(\d+) {PEERS} rated it low": lambda t, n: at_least(n, t.others(t.disliked)),
    rf"(\d+) {PEERS} finished most of it or rated it highly": (
        lambda t, n: at_least(n, t.others(t.liked))
    ),
    rf"has been opened among {PEERS}": lambda t: t.others(bool),
    rf"has gone down well among {PEERS}": lambda t: t.others(t.liked),
    rf"has been rated low among {PEERS}": lambda t: t.others(t.disliked),
    r"(\d+) learners have opened it": lambda t, n: exactly(n, len(t.openers[t.obj.pk])),
    "has been opened here before": lambda t: t.openers[t.obj.pk],
    "comes in a format that you like": lambda t: t.obj.kind in t.profile.formats,
    "stands on its own": lambda t: t.obj.structure == "atomic",
    "is a final version": lambda t: t.obj.status in ("final", "revised"),
    "costs money": lambda t: t.obj.cost == "yes",
    "a reviewer gave it a low score": lambda t: t.obj.quality < 0.7,
    "your institution holds a licence for it": lambda t: t.obj.repository.is_licensed,
    "your teacher approved it for your course": lambda t: t.decided(approved=True),
    "your teacher rejected it for your course": lambda t: t.decided(approved=False),
    "you have already opened it": lambda t: t.obj.pk in t.paths[t.person.pk],
    "your list is for new things": lambda t: t.obj.pk in t.paths[t.person.pk],
}.items():
    claim(pattern)(check)
