"""Order: what learners opened around the student's recent objects, and what the catalogue lists."""

import numpy as np

from recommender.arrays import best_of, join, locate, log_scale, rank_in_group, sum_by
from recommender.evidence.batch import Batch, Reach, Vote, once_per_batch
from recommender.evidence.case import Case, Facts, Finding, Method, graded

SHARES = (0.003, 1.5)
STEEP_FADE = 0.35
PLACES_SEARCHED = 12
PLACES = 4
LIFTS = (1, 50)


@once_per_batch
def _learned(batch: Batch) -> tuple[Reach, Reach, Reach]:
    usage = batch.snapshot.usage
    return (
        batch.reach(usage.following, batch.anchors, STEEP_FADE**batch.steps_back),
        batch.reach(usage.soon_after, batch.anchors),
        batch.reach(usage.shortly_before, batch.anchors),
    )


def _listed(batch: Batch, direction: int) -> Reach:
    """The nearest unopened objects in the order in which their repository gave them."""
    anchor, repository = batch.latest, batch.snapshot.catalogue.facts["repository"]
    start = batch.opened[anchor, None]
    objects = start + direction * np.arange(1, PLACES_SEARCHED + 1)
    objects *= (objects > 0) & (objects < batch.width)
    keys = batch.key(batch.owner[anchor, None], objects)
    row, column = (
        (batch.recency[keys] == 0) & (repository[objects] == repository[start])
    ).nonzero()
    place = rank_in_group(row)
    return Reach(keys[row, column], 0.5**place * (place < PLACES), anchor[row], column)


@once_per_batch
def _catalogued(batch: Batch) -> tuple[Reach, Reach]:
    return _listed(batch, 1), _listed(batch, -1)


def vote(batch: Batch) -> list[Vote]:
    reaches = zip((*_learned(batch), *_catalogued(batch)), (1, 1, 0.5, 0.2, 0.1), strict=True)
    return [Vote(reach.keys, reach.pull, say) for reach, say in reaches]


def _next_subject(case: Case) -> Finding:
    batch, table = case.batch, case.snapshot.usage.following_subjects
    subjects = case.snapshot.catalogue.subjects
    anchors = batch.anchors[batch.steps_back[batch.anchors] < 4]
    owners, at = subjects.expand(batch.opened[anchors])
    anchor, source = anchors[owners], subjects.items[at]
    share = batch.freshness[anchor] / np.bincount(owners)[owners]
    share /= sum_by(batch.owner[anchor], share)[batch.owner[anchor]]
    tag, link = table.lists.expand(source)
    keys = join(batch.owner[anchor[tag]], table.lists.items[link])
    pull = share[tag] * table.value[link]
    targets, target = np.unique(keys, return_inverse=True)

    pairs, tags = case.tags
    entries, found = locate(targets, join(case.student[pairs], tags))
    lift, pairs = sum_by(target, pull)[found], pairs[entries]

    def facts(pair: int) -> Facts:
        entry = best_of(pair, pairs, lift)
        origin = tag[best_of(found[entry], target, pull)]
        return case.anchor_facts(
            anchor[origin], subject=int(tags[entries[entry]]), known_subject=int(source[origin])
        )

    mean = sum_by(pairs, lift, len(case)) / np.maximum(
        np.bincount(case.tags[0], minlength=len(case)), 1
    )
    return Finding(log_scale(mean, *LIFTS), facts)


def _skips_ahead(case: Case) -> Finding:
    """A prerequisite that nobody declared, but that the log shows."""
    table, audience = case.snapshot.usage.way_in, case.snapshot.catalogue.facts["audience"]
    pairs, link = table.lists.expand(case.object)
    student, origin = case.student[pairs], table.lists.items[link]
    unopened = case.batch.recency[case.batch.key(student, origin)] == 0
    share = table.value[link] * unopened * (audience[origin] >= case.students.audience[student])

    def facts(pair: int) -> Facts:
        entry = pairs.searchsorted(pair)
        return Facts(int(origin[entry]), learners=int(table.learners[link[entry]]))

    return Finding(sum_by(pairs, share, len(case)), facts)


def find(case: Case) -> dict[str, Finding]:
    usage = case.snapshot.usage
    following, soon_after, shortly_before = _learned(case.batch)
    listed_after, listed_before = _catalogued(case.batch)
    return {
        "opened_next": case.total(following, SHARES, usage.following),
        "opened_soon_after": case.total(soon_after, SHARES, usage.soon_after),
        "opened_shortly_before": case.total(shortly_before, SHARES, usage.shortly_before),
        "skips_ahead": _skips_ahead(case),
        "next_subject": _next_subject(case),
        "listed_after": case.total(listed_after, (1, 1)),
        "listed_before": case.total(listed_before, (1, 1)),
    }


METHOD = Method(
    "order",
    graded(
        *("opened_next", "opened_soon_after", "opened_shortly_before"),
        *("skips_ahead", "next_subject", "listed_after", "listed_before"),
    ),
    find,
    vote,
)
