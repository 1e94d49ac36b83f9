"""What a phrase may speak of."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.accounts.models import Profile
from portal.catalogue.models import LearningObject, Subject
from portal.core.templatetags.prose import length_of_time, name_of_language
from recommender.evidence.case import Facts
from recommender.history import Relation

SMALLEST_COUNT = 3
"""A smaller number of learners is never stated, since it could point to one of them."""


class Names(NamedTuple):
    """Only objects that the reader may see."""

    objects: Mapping[int, LearningObject]
    subjects: Mapping[int, Subject]


class Scene(NamedTuple):
    profile: Profile
    object: LearningObject
    facts: Facts
    names: Names

    def say(self, phrase: str) -> str:
        return phrase % _Slots(self)

    def count_or(self, counted: str, uncounted: str) -> str:
        return self.say(counted if self.facts.learners >= SMALLEST_COUNT else uncounted)


class _Slots:
    """Fills only the slots that a phrase has."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def __getitem__(self, slot: str) -> object:
        profile, obj, facts, names = self.scene
        match slot:
            case "count":
                return facts.learners
            case "subject":
                return names.subjects.get(facts.subject, "")
            case "language":
                return name_of_language(obj.language)
            case "length":
                return length_of_time(obj.seconds or 0)
            case "year":
                return obj.date and obj.date.year
            case "way":
                return _way_of_learning(profile.style)
            case "earlier":
                return _earlier(names.objects.get(facts.object), facts.relation)
        raise KeyError(slot)


def _way_of_learning(style: str) -> str:
    return {
        "visual": _("learning by seeing"),
        "auditory": _("learning by listening"),
        "reading": _("learning by reading"),
        "kinaesthetic": _("learning by doing"),
    }.get(style, "")


def _earlier(obj: LearningObject | None, relation: Relation) -> str:
    if obj is None:
        return _("something that you opened")
    match relation:
        case Relation.RATED_WELL:
            phrase = _("“%(title)s”, which you rated highly")
        case Relation.RATED_POORLY:
            phrase = _("“%(title)s”, which you rated low")
        case Relation.FINISHED:
            phrase = _("“%(title)s”, which you finished")
        case Relation.NEARLY_FINISHED:
            phrase = _("“%(title)s”, which you nearly finished")
        case Relation.OPENED:
            phrase = _("“%(title)s”, which you opened")
    return phrase % {"title": obj.title}
