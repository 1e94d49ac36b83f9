"""Fills the slots of a phrase, such as a title, a subject or a count."""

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
from recommender.history import Relation
from recommender.method import Facts
from recommender.tables.clusters import Description


class Names(NamedTuple):
    """The things that sentences may name. It holds only objects that the reader may see."""

    objects: Mapping[int, LearningObject]
    subjects: Mapping[int, Subject]
    quizzes: Mapping[tuple[int, int], Quiz]
    """The quiz that sends a student back to an object."""
    goals: Mapping[int, Goal]


class Translations(dict[str, tuple[str, list[str]]]):
    """Caches each message's translation and slots, since Django's lookup is slow by comparison."""

    def __init__(self, language: str) -> None:
        self.language = language

    def __missing__(self, message: str) -> tuple[str, list[str]]:
        with override(self.language):
            phrase = gettext(message)
        return self.setdefault(message, (phrase, re.findall(r"%\((\w+)\)", phrase)))


translations_in = cache(Translations)


class PhraseContext(NamedTuple):
    """Everything that the phrase for one premise may mention."""

    profile: Profile
    object: LearningObject
    facts: Facts
    names: Names
    translations: Translations

    def render(self, message: str) -> str:
        """Translates the message, and fills its slots."""
        phrase, slots = self.translations[message]
        return phrase % {slot: SLOTS[slot](self) for slot in slots} if slots else phrase

    def subject(self, subject_id: int) -> str:
        subject = self.names.subjects.get(subject_id)
        return subject.name_in(self.translations.language) if subject else ""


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


def _earlier(context: PhraseContext, relation: Relation) -> str:
    if obj := context.names.objects.get(context.facts.object):
        return context.translations[RELATIONS[relation]][0] % {"title": obj.title}
    return context.render(gettext_noop("another resource"))


def _known(context: PhraseContext) -> str:
    if context.facts.object:
        return context.render(gettext_noop("%(origin)s, the subject of %(earlier)s"))
    return context.render(gettext_noop("%(origin)s, one of your interests"))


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


SLOTS: dict[str, Callable[[PhraseContext], object]] = {
    "count": lambda context: context.facts.learners,
    "subject": lambda context: context.subject(context.facts.subject),
    "origin": lambda context: context.subject(context.facts.known_subject),
    "common": lambda context: context.subject(context.facts.common_subject),
    "known": _known,
    "group": lambda context: _group(context.facts.cluster, context.translations.language),
    "earlier": lambda context: _earlier(context, context.facts.relation),
    "named": lambda context: _earlier(context, Relation.IN_VIEW),
    "language": lambda context: name_of_language(context.object.language),
    "length": lambda context: length_of_time(context.object.seconds or 0),
    "goal": lambda context: context.names.goals.get(context.facts.goal, ""),
    "size": lambda context: filesizeformat(context.object.size or 0),
    "quiz": lambda context: context.names.quizzes.get(
        (context.profile.user_id, context.object.pk), ""
    ),
    "period": lambda context: _period(*context.facts.period, context.translations.language),
    "year": lambda context: context.object.date and context.object.date.year,
    "way": lambda context: context.profile.style and context.render(WAYS[context.profile.style]),
}
