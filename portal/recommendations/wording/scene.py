"""What a phrase may speak of."""

import re
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import cache, lru_cache
from typing import NamedTuple

from django.template.defaultfilters import filesizeformat
from django.utils.formats import date_format
from django.utils.timezone import get_default_timezone
from django.utils.translation import gettext, gettext_noop, override

from portal.accounts.models import Profile
from portal.assessment.models import Quiz
from portal.catalogue.models import LearningObject, Subject
from portal.core.templatetags.prose import length_of_time, name_of_language
from portal.paths.models import Goal
from portal.recommendations.wording.clusters import cluster_name
from recommender.evidence.case import Facts
from recommender.history import Relation
from recommender.tables.clusters import Description


class Names(NamedTuple):
    """Only objects that the reader may see."""

    objects: Mapping[int, LearningObject]
    subjects: Mapping[int, Subject]
    quizzes: Mapping[tuple[int, int], Quiz]
    """The quiz that sends a student back to an object."""
    goals: Mapping[int, Goal]


class Tongue(dict[str, tuple[str, list[str]]]):
    """Each message in one language, with its slots. Django's lookup takes longer than a phrase."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, message: str) -> tuple[str, list[str]]:
        with override(self.language):
            phrase = gettext(message)
        return self.setdefault(message, (phrase, re.findall(r"%\((\w+)\)", phrase)))


tongue_of = cache(Tongue)


class Scene(NamedTuple):
    profile: Profile
    object: LearningObject
    facts: Facts
    names: Names
    tongue: Tongue

    def say(self, message: str) -> str:
        """Translates the message, and fills its slots."""
        phrase, slots = self.tongue[message]
        return phrase % {slot: SLOTS[slot](self) for slot in slots} if slots else phrase

    def subject(self, subject_id: int) -> str:
        subject = self.names.subjects.get(subject_id)
        return subject.name_in(self.tongue.language) if subject else ""


WAYS = {
    "visual": gettext_noop("learning by seeing"),
    "auditory": gettext_noop("learning by listening"),
    "reading": gettext_noop("learning by reading"),
    "kinaesthetic": gettext_noop("learning by doing"),
}
RELATIONS = {
    Relation.RATED_WELL: gettext_noop("“%(title)s”, which you rated highly"),
    Relation.RATED_POORLY: gettext_noop("“%(title)s”, which you rated low"),
    Relation.FINISHED: gettext_noop("“%(title)s”, which you finished"),
    Relation.NEARLY_FINISHED: gettext_noop("“%(title)s”, which you nearly finished"),
    Relation.OPENED: gettext_noop("“%(title)s”, which you opened"),
    Relation.IN_VIEW: gettext_noop("“%(title)s”"),
}


def _earlier(scene: Scene, relation: Relation) -> str:
    if obj := scene.names.objects.get(scene.facts.object):
        return scene.tongue[RELATIONS[relation]][0] % {"title": obj.title}
    return scene.say(gettext_noop("another resource"))


def _known(scene: Scene) -> str:
    if scene.facts.object:
        return scene.say(gettext_noop("%(origin)s, the subject of %(earlier)s"))
    return scene.say(gettext_noop("%(origin)s, one of your interests"))


@lru_cache(maxsize=1024)
def _period(start: int, end: int, language: str) -> str:
    zone = get_default_timezone()
    first, last = (
        date_format(datetime.fromtimestamp(time / 1000, zone), "YEAR_MONTH_FORMAT")
        for time in (start, end)
    )
    phrase = gettext("in %(first)s") if first == last else gettext("between %(first)s and %(last)s")
    return phrase % {"first": first, "last": last}


@lru_cache(maxsize=1024)
def _group(description: Description, language: str) -> str:
    return cluster_name(description)


SLOTS: dict[str, Callable[[Scene], object]] = {
    "count": lambda scene: scene.facts.learners,
    "subject": lambda scene: scene.subject(scene.facts.subject),
    "origin": lambda scene: scene.subject(scene.facts.known_subject),
    "common": lambda scene: scene.subject(scene.facts.common_subject),
    "known": _known,
    "group": lambda scene: _group(scene.facts.cluster, scene.tongue.language),
    "earlier": lambda scene: _earlier(scene, scene.facts.relation),
    "named": lambda scene: _earlier(scene, Relation.IN_VIEW),
    "language": lambda scene: name_of_language(scene.object.language),
    "length": lambda scene: length_of_time(scene.object.seconds or 0),
    "goal": lambda scene: scene.names.goals.get(scene.facts.goal, ""),
    "size": lambda scene: filesizeformat(scene.object.size or 0),
    "quiz": lambda scene: scene.names.quizzes.get((scene.profile.user_id, scene.object.pk), ""),
    "period": lambda scene: _period(*scene.facts.period, scene.tongue.language),
    "year": lambda scene: scene.object.date and scene.object.date.year,
    "way": lambda scene: scene.profile.style and scene.say(WAYS[scene.profile.style]),
}
