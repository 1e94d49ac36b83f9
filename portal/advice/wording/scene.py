"""What a phrase may speak of."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.accounts.models import Profile
from portal.advice.wording.clusters import cluster_name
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
        return SLOTS[slot](self.scene)


def _way_of_learning(style: str) -> str:
    return {
        "visual": _("learning by seeing"),
        "auditory": _("learning by listening"),
        "reading": _("learning by reading"),
        "kinaesthetic": _("learning by doing"),
    }.get(style, "")


def _earlier(scene: Scene, relation: Relation) -> str:
    obj = scene.names.objects.get(scene.facts.object)
    if obj is None:
        return _("another resource")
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
        case Relation.IN_VIEW:
            phrase = _("“%(title)s”")
    return phrase % {"title": obj.title}


def _known(scene: Scene) -> str:
    if scene.facts.object:
        return scene.say(_("%(origin)s, the subject of %(earlier)s"))
    return scene.say(_("%(origin)s, one of your interests"))


SLOTS: dict[str, Callable[[Scene], object]] = {
    "count": lambda scene: scene.facts.learners,
    "subject": lambda scene: scene.names.subjects.get(scene.facts.subject, ""),
    "origin": lambda scene: scene.names.subjects.get(scene.facts.known_subject, ""),
    "common": lambda scene: scene.names.subjects.get(scene.facts.common_subject, ""),
    "known": _known,
    "group": lambda scene: cluster_name(scene.facts.cluster),
    "earlier": lambda scene: _earlier(scene, scene.facts.relation),
    "named": lambda scene: _earlier(scene, Relation.IN_VIEW),
    "language": lambda scene: name_of_language(scene.object.language),
    "length": lambda scene: length_of_time(scene.object.seconds or 0),
    "year": lambda scene: scene.object.date and scene.object.date.year,
    "way": lambda scene: _way_of_learning(scene.profile.style),
}
