"""Says in words how each object of an exploration's path, or a neighbour, connects to the last."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext_lazy as _

from portal.accounts.models import User
from portal.catalogue.models import LearningObject, Subject
from portal.courses.access import visible_summaries
from portal.paths.drawing import Drawing, draw_exploration_path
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


class ConnectedObject(NamedTuple):
    object: LearningObject
    connection: str


class WordedPath(NamedTuple):
    path: ExplorationPath
    steps: list[ConnectedObject]
    drawing: Drawing


def _offered(person: User, ids: Iterable[int], device: DeviceFacts) -> dict[int, LearningObject]:
    """Returns those of the objects that the person can use now, on this device.

    An exploration may be resumed much later, or on another device.
    """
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


def worded_paths(
    person: User, paths: Iterable[ExplorationPath], device: DeviceFacts
) -> list[WordedPath]:
    paths, snapshot = list(paths), current_engine().snapshot
    objects = _offered(person, (pk for path in paths for pk in path.object_ids), device)
    subjects = _subjects(link for path in paths for link in path.links)
    worded = []
    for path in (path for path in paths if objects.keys() >= set(path.object_ids)):
        path_objects = [objects[pk] for pk in path.object_ids]
        connections = (
            _connection(*edge, subjects) for edge in zip(path_objects, path.links, strict=False)
        )
        steps = list(map(ConnectedObject, path_objects, ("", *connections)))
        rows = snapshot.catalogue.object_ids.rows(path.object_ids)
        eras = lookup(snapshot.graph.era, rows).tolist()
        worded.append(WordedPath(path, steps, draw_exploration_path(path_objects, eras)))
    return worded


def neighbours_of(
    person: User, centre: LearningObject, device: DeviceFacts
) -> list[ConnectedObject]:
    snapshot = current_engine().snapshot
    ids = snapshot.catalogue.object_ids
    source = ids.row(centre.canonical_id)
    targets = snapshot.graph.links[source].tolist()
    links = {ids.id(target): link_in_ids(snapshot, source, target) for target in targets}
    objects, subjects = _offered(person, links, device), _subjects(links.values())
    return [
        ConnectedObject(objects[pk], _connection(centre, link, subjects))
        for pk, link in links.items()
        if pk in objects
    ]
