"""Starting an exploration, rating its paths, and breeding the next generation."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.models import LearningObject
from portal.catalogue.saving import Tag
from portal.core.errors import UserError
from portal.core.jobs import request_rebuild
from portal.paths.models import Exploration, ExplorationPath, LikedObject
from portal.profiles.models import Interest
from portal.recommendations.id_mapping import link_in_ids
from portal.recommendations.recommendations import plain_batch
from portal.recommendations.snapshots import Engine, current_engine
from recommender.arrays import Ints
from recommender.batch import DeviceFacts
from recommender.history import GOOD_RATING
from recommender.paths.available import paths_for
from recommender.paths.exploring import PathHistory, next_generation
from recommender.tables.graph import NODES

MOST_EXPLORATIONS = 30
MOST_GENERATIONS = 100
NEW_INTERESTS = 2


@transaction.atomic
def start_exploration(
    student: User, device: DeviceFacts, start: LearningObject | None = None
) -> Exploration:
    """Starts an exploration, and deletes the student's oldest if they have too many.

    Raises UserError if there is nothing to explore.
    """
    engine = current_engine()
    new_paths = _breed(engine, student, device, [], start.canonical_id if start else 0)
    if not len(new_paths):
        raise UserError(_why_there_is_nothing(engine, is_from_object=start is not None))
    oldest = list(student.explorations.values_list("pk", flat=True)[MOST_EXPLORATIONS - 1 :])
    student.explorations.filter(pk__in=oldest).delete()
    exploration = student.explorations.create()
    _save_paths(engine, exploration, new_paths)
    return exploration


def _why_there_is_nothing(engine: Engine, *, is_from_object: bool) -> str:
    known = np.count_nonzero(engine.snapshot.catalogue.facts["order"])
    if known >= NODES and len(engine.snapshot.graph) < len(engine.snapshot.catalogue):
        request_rebuild()
        return _("Ergo is still linking the newest resources. Try again in a minute.")
    if is_from_object:
        return _("No new path of four steps leads from this resource. Try another.")
    return _(
        "Exploring takes at least four related resources that are open to you, and there are too "
        "few for a new path. Try the library, or ask your teacher to add or approve more."
    )


def rate_paths(exploration: Exploration, ratings: Mapping[int, float], device: DeviceFacts) -> None:
    """Saves ratings of an exploration's paths, and breeds the next generation.

    Only a rating of the current generation breeds, so sending the same ratings twice breeds once.
    """
    paths = list(exploration.paths.all())
    rated = [path for path in paths if path.pk in ratings]
    if len(rated) < len(ratings) or not rated:
        raise UserError(_("Rate at least one path, and only paths of this exploration."))
    for path in rated:
        path.rating = ratings[path.pk]
    engine, generation = current_engine(), exploration.generation
    is_current = any(path.generation == generation for path in rated)
    new_paths = np.empty((0, NODES), np.int32)
    if is_current and generation < MOST_GENERATIONS:
        new_paths = _breed(engine, exploration.student, device, paths)
    with transaction.atomic():
        unchanged = Exploration.objects.filter(pk=exploration.pk, generation=generation)
        if unchanged.update(generation=generation + is_current, used_at=timezone.now()):
            exploration.generation += is_current
            _save_paths(engine, exploration, new_paths)
        ExplorationPath.objects.bulk_update(rated, ["rating"])
        _add_to_profile(exploration.student, rated)
    exploration.refresh_from_db(fields=["generation"])


def _breed(
    engine: Engine,
    student: User,
    device: DeviceFacts,
    paths: Sequence[ExplorationPath],
    start: int = 0,
) -> Ints:
    """Returns the next generation's paths, as rows. None was shown in any earlier exploration."""
    earlier = ExplorationPath.objects.filter(exploration__student=student).exclude(
        pk__in=[path.pk for path in paths]
    )
    shown = [*earlier.values_list("object_ids", flat=True), *(path.object_ids for path in paths)]
    ratings = np.full(len(shown), np.nan)
    ratings[len(shown) - len(paths) :] = [path.rating for path in paths]
    batch = plain_batch(engine, student, device)
    ids = engine.snapshot.catalogue.object_ids
    past = PathHistory(
        ids.rows(np.array(shown, np.int64).reshape(-1, NODES)), ratings, batch.opened
    )
    rng = np.random.default_rng([student.pk, len(shown)])
    pool = paths_for(batch, engine.program, past, ids.row(start), rng)
    return next_generation(engine.snapshot.graph, pool, past, rng)


def _save_paths(engine: Engine, exploration: Exploration, new_paths: Ints) -> None:
    snapshot = engine.snapshot
    ExplorationPath.objects.bulk_create(
        ExplorationPath(
            exploration=exploration,
            generation=exploration.generation,
            object_ids=snapshot.catalogue.object_ids.ids(rows).tolist(),
            links=[link_in_ids(snapshot, *edge) for edge in pairwise(rows)],
        )
        for rows in new_paths.tolist()
    )


def _liked_objects(paths: Iterable[ExplorationPath]) -> list[int]:
    return [pk for path in paths if (path.rating or 0) >= GOOD_RATING for pk in path.object_ids]


def _shared_subjects(objects: Sequence[int]) -> list[int]:
    """Returns the subjects that several of the objects are about, commonest first."""
    tags = Tag.objects.filter(learningobject__in=objects).values_list("subject", flat=True)
    return [pk for pk, count in Counter(tags).most_common() if count > 1]


def _add_to_profile(student: User, rated: Sequence[ExplorationPath]) -> None:
    """Saves the objects of highly rated paths as liked, and their main subjects as interests.

    Liked objects are evidence for the home page's list.
    """
    liked = _liked_objects(rated)
    LikedObject.objects.bulk_create(
        (LikedObject(student=student, object_id=pk) for pk in set(liked)), ignore_conflicts=True
    )
    main = _shared_subjects(liked)[:NEW_INTERESTS]
    Interest.objects.bulk_create(
        (Interest(student=student, subject_id=pk, is_inferred=True) for pk in main),
        ignore_conflicts=True,
    )


@transaction.atomic
def forget_exploration(exploration: Exploration) -> None:
    """Deletes an exploration and what it added to the profile, unless another also found that."""
    student, own = exploration.student, _liked_objects(exploration.paths.all())
    exploration.delete()
    others = _liked_objects(ExplorationPath.objects.filter(exploration__student=student))
    student.liked_objects.filter(object__in=set(own) - set(others)).delete()
    subjects = set(_shared_subjects(own)) - set(_shared_subjects(others))
    student.interests.filter(is_inferred=True, subject__in=subjects).delete()
    request_rebuild()
