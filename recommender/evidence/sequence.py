"""Order: what learners opened around the student's recent objects, and what the catalogue lists."""

import numpy as np

from recommender.arrays import best_of, join, locate, log_scale, rank_in_group, sum_by
from recommender.batch import Batch, NeighbourLinks, Vote, once_per_batch
from recommender.method import Candidates, Facts, Finding, Method, graded

SHARES = (0.003, 1.5)
STEEP_FADE = 0.35
PLACES_SEARCHED = 12
PLACES = 4
LIFTS = (1, 50)


@once_per_batch
def _learned(batch: Batch) -> tuple[NeighbourLinks, NeighbourLinks, NeighbourLinks]:
    usage = batch.snapshot.usage
    return (
        batch.follow_links(usage.following, batch.anchors, STEEP_FADE**batch.steps_back),
        batch.follow_links(usage.soon_after, batch.anchors),
        batch.follow_links(usage.shortly_before, batch.anchors),
    )


def _listed(batch: Batch, direction: int) -> NeighbourLinks:
    """Links the latest object to the nearest unopened ones in its repository's order."""
    anchor, repository = batch.latest, batch.snapshot.catalogue.facts["repository"]
    start = batch.opened[anchor, None]
    objects = start + direction * np.arange(1, PLACES_SEARCHED + 1)
    objects *= (objects > 0) & (objects < batch.width)
    keys = batch.key(batch.owner[anchor, None], objects)
    row, column = (
        (batch.recency[keys] == 0) & (repository[objects] == repository[start])
    ).nonzero()
    place = rank_in_group(row)
    return NeighbourLinks(keys[row, column], 0.5**place * (place < PLACES), anchor[row], column)


@once_per_batch
def _catalogued(batch: Batch) -> tuple[NeighbourLinks, NeighbourLinks]:
    return _listed(batch, 1), _listed(batch, -1)


def vote(batch: Batch) -> list[Vote]:
    weighted = zip((*_learned(batch), *_catalogued(batch)), (1, 1, 0.5, 0.2, 0.1), strict=True)
    return [Vote(links.keys, links.relevance, weight) for links, weight in weighted]


def _next_subject(candidates: Candidates) -> Finding:
    batch, table = candidates.batch, candidates.snapshot.usage.following_subjects
    subjects = candidates.snapshot.catalogue.subjects
    anchors = batch.anchors[batch.steps_back[batch.anchors] < 4]
    owners, at = subjects.expand(batch.opened[anchors])
    anchor, source = anchors[owners], subjects.items[at]
    share = batch.freshness[anchor] / np.bincount(owners)[owners]
    share /= sum_by(batch.owner[anchor], share)[batch.owner[anchor]]
    tag, link = table.lists.expand(source)
    keys = join(batch.owner[anchor[tag]], table.lists.items[link])
    relevance = share[tag] * table.value[link]
    targets, target = np.unique(keys, return_inverse=True)

    pairs, tags = candidates.tags
    entries, found = locate(targets, join(candidates.student[pairs], tags))
    lift, pairs = sum_by(target, relevance)[found], pairs[entries]

    def facts(pair: int) -> Facts:
        entry = best_of(pair, pairs, lift)
        origin = tag[best_of(found[entry], target, relevance)]
        return candidates.anchor_facts(
            anchor[origin], subject=int(tags[entries[entry]]), known_subject=int(source[origin])
        )

    mean = sum_by(pairs, lift, len(candidates)) / np.maximum(
        np.bincount(candidates.tags[0], minlength=len(candidates)), 1
    )
    return Finding(log_scale(mean, *LIFTS), facts)


def _skips_ahead(candidates: Candidates) -> Finding:
    """Finds objects that learners usually reach from one that the student has not opened."""
    table, audience = (
        candidates.snapshot.usage.way_in,
        candidates.snapshot.catalogue.facts["audience"],
    )
    pairs, link = table.lists.expand(candidates.object)
    student, origin = candidates.student[pairs], table.lists.items[link]
    unopened = candidates.batch.recency[candidates.batch.key(student, origin)] == 0
    share = (
        table.value[link] * unopened * (audience[origin] >= candidates.students.audience[student])
    )

    def facts(pair: int) -> Facts:
        entry = pairs.searchsorted(pair)
        return Facts(int(origin[entry]), learners=int(table.learners[link[entry]]))

    return Finding(sum_by(pairs, share, len(candidates)), facts)


def find(candidates: Candidates) -> dict[str, Finding]:
    usage = candidates.snapshot.usage
    following, soon_after, shortly_before = _learned(candidates.batch)
    listed_after, listed_before = _catalogued(candidates.batch)
    return {
        "opened_next": candidates.total(following, SHARES, usage.following),
        "opened_soon_after": candidates.total(soon_after, SHARES, usage.soon_after),
        "opened_shortly_before": candidates.total(shortly_before, SHARES, usage.shortly_before),
        "skips_ahead": _skips_ahead(candidates),
        "next_subject": _next_subject(candidates),
        "listed_after": candidates.total(listed_after, (1, 1)),
        "listed_before": candidates.total(listed_before, (1, 1)),
    }


METHOD = Method(
    "order",
    graded(
        *("opened_next", "opened_soon_after", "opened_shortly_before"),
        *("skips_ahead", "next_subject", "listed_after", "listed_before"),
    ),
    find,
    vote,
    relating=("opened_next", "opened_soon_after"),
    position=13,
)
