"""Paths and neighbours in words: each step says how it connects to the last."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.catalogue.models import LearningObject, Subject
from portal.courses.access import visible_summaries
from portal.paths.drawing import Drawing, draw_trail
from portal.paths.models import ExplorationPath
from portal.recommendations.id_mapping import link_in_ids
from portal.recommendations.recommendations import plain_batch
from portal.recommendations.snapshots import current_engine
from recommender.arrays import lookup
from recommender.batch import DeviceFacts
from recommender.paths.available import usable
from recommender.tables.graph import Link

CONNECTIONS = {
    Link.BUILDS_ON: _("It builds on “%(last)s”."),
    Link.TAUGHT_NEXT: _("A course teaches it straight after “%(last)s”."),
    Link.IS_BASIS: _("It is what “%(last)s” builds on."),
    Link.OPENED_NEXT: _("Learners have gone on to it from “%(last)s”."),
    Link.SAME_SUBJECT: _("It shares a subject with “%(last)s”."),
    Link.SIMILAR: _("It has words or subjects in common with “%(last)s”."),
}
NAMED_SUBJECT = _("Like “%(last)s”, it is about %(subject)s.")


class Stop(NamedTuple):
    object: LearningObject
    connection: str


class WordedTrail(NamedTuple):
    trail: ExplorationPath
    stops: list[Stop]
    drawing: Drawing


def _offered(person: User, ids: Iterable[int], device: DeviceFacts) -> dict[int, LearningObject]:
    """As of now, since an exploration may be resumed much later or on another device."""
    engine, wanted = current_engine(), np.array(list(ids), np.int64)
    rows = engine.snapshot.catalogue.object_ids.rows(wanted)
    allowed = usable(plain_batch(engine, person, device), engine.program, rows)
    return visible_summaries(person, wanted[lookup(allowed, rows)].tolist())


def _subjects(links: Iterable[Sequence[int]]) -> dict[int, Subject]:
    return Subject.objects.in_bulk({subject for _kind, subject in links} - {0})


def _connection(last: LearningObject, link: Sequence[int], subjects: dict[int, Subject]) -> str:
    kind, subject = link
    sentence = NAMED_SUBJECT if subject in subjects else CONNECTIONS[Link(kind)]
    return sentence % {"last": last.title, "subject": subjects.get(subject)}


def worded_trails(
    person: User, trails: Iterable[ExplorationPath], device: DeviceFacts
) -> list[WordedTrail]:
    trails, snapshot = list(trails), current_engine().snapshot
    objects = _offered(person, (pk for trail in trails for pk in trail.object_ids), device)
    subjects = _subjects(link for trail in trails for link in trail.links)
    worded = []
    for trail in (trail for trail in trails if objects.keys() >= set(trail.object_ids)):
        path = [objects[pk] for pk in trail.object_ids]
        connections = (
            _connection(*edge, subjects) for edge in zip(path, trail.links, strict=False)
        )
        stops = list(map(Stop, path, ("", *connections)))
        rows = snapshot.catalogue.object_ids.rows(trail.object_ids)
        eras = lookup(snapshot.graph.era, rows).tolist()
        worded.append(WordedTrail(trail, stops, draw_trail(path, eras)))
    return worded


def neighbours_of(person: User, centre: LearningObject, device: DeviceFacts) -> list[Stop]:
    snapshot = current_engine().snapshot
    ids = snapshot.catalogue.object_ids
    source = ids.row(centre.canonical_id)
    targets = snapshot.graph.links[source].tolist()
    links = {ids.id(target): link_in_ids(snapshot, source, target) for target in targets}
    objects, subjects = _offered(person, links, device), _subjects(links.values())
    return [
        Stop(objects[pk], _connection(centre, link, subjects))
        for pk, link in links.items()
        if pk in objects
    ]
