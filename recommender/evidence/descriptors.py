"""Walks in the knowledge graph, and matching by descriptors (KEPLAIR)."""

from functools import partial
from typing import NamedTuple

import numpy as np

from recommender.arrays import (
    Floats,
    Ints,
    best_of,
    join,
    max_by,
    rank_in_group,
    run_starts,
    split,
    sum_by,
    top_in_group,
)
from recommender.batch import Batch, NeighbourLinks, Vote, once_per_batch
from recommender.evidence.popularity import most_popular_on
from recommender.method import Candidates, Facts, Finding, Method, graded

A = 3.0
B = 0.5
SUBJECTS_PER_STUDENT = 6
DECLARED_WEIGHT = 0.6
FAN_OUT = 16
NO_ANCHOR = -1


class Descriptors(NamedTuple):
    """The students' subjects, as (student, slot) arrays, heaviest first. An empty slot is 0."""

    subject: Ints
    weight: Floats
    anchor: Ints
    """The latest object on that subject, if it is not just a declared interest."""


def matching_score(distances: Floats, connected: Floats, pairs: Floats) -> Floats:
    """Returns KEPLAIR's matching score, S = a^(−x) × (1 − r^b).

    x is the mean distance of the connected pairs of descriptors, and r is the share of the others.
    """
    mean_distance = distances / np.maximum(connected, 1)
    score: Floats = A**-mean_distance * (1 - (1 - connected / np.maximum(pairs, 1)) ** B)
    return score


@once_per_batch
def _descriptors(batch: Batch) -> Descriptors:
    catalogue, interests = batch.snapshot.catalogue, batch.students.interests
    owners, at = catalogue.subjects.expand(batch.opened[batch.anchors])
    anchor = batch.anchors[owners]
    keys = np.concatenate(
        (
            join(batch.owner[anchor], catalogue.subjects.items[at]),
            join(interests.rows, catalogue.taxonomy.known(interests.items)),
        )
    )
    declared = np.ones(len(interests.items), np.int64)
    weight = np.concatenate((batch.freshness[anchor], DECLARED_WEIGHT * declared))
    anchor = np.concatenate((anchor, NO_ANCHOR * declared))
    order = keys.argsort(kind="stable")
    first = run_starts(keys[order])
    weight = max_by(first.cumsum() - 1, weight[order], int(first.sum()))
    student, subject = split(keys[order[first]])
    best = top_in_group(student, weight, SUBJECTS_PER_STUDENT)
    cell, shape = (
        (student[best], rank_in_group(student[best])),
        (len(batch.students), SUBJECTS_PER_STUDENT),
    )
    found = Descriptors(np.zeros(shape, np.int64), np.zeros(shape), np.zeros(shape, np.int64))
    for column, values in zip(found, (subject, weight, anchor[order[first]]), strict=True):
        column[cell] = values[best]
    return found


@once_per_batch
def _linked(batch: Batch) -> tuple[NeighbourLinks, NeighbourLinks]:
    content = batch.snapshot.content
    return batch.follow_links(content.same_author, batch.anchors), batch.follow_links(
        content.same_course, batch.anchors
    )


def vote(batch: Batch) -> list[Vote]:
    """Proposes objects on the student's subjects and their siblings, and by author and course."""
    catalogue, own = batch.snapshot.catalogue, _descriptors(batch)
    student, slot = own.subject.nonzero()
    subject, weight = own.subject[student, slot], own.weight[student, slot]
    parent = catalogue.taxonomy.parent(subject)
    climbs = (parent > 0) & ~catalogue.taxonomy.keeps_apart[parent] & (slot < 2)
    topics = np.concatenate((subject, parent[climbs]))
    weight = np.concatenate((weight, weight[climbs] / A)) * catalogue.rarity[topics]
    keys, asked, place = most_popular_on(
        batch, np.concatenate((student, student[climbs])), topics, FAN_OUT
    )
    linked = (Vote(links.keys, links.relevance, 0.3) for links in _linked(batch))
    return [Vote(keys, weight[asked] / (place + 4)), *linked]


def _plain_descriptors(candidates: Candidates) -> tuple[Floats, Floats, Floats]:
    """Counts the languages and media that the student has, the object has, and both share."""
    batch, facts = candidates.batch, candidates.snapshot.catalogue.facts
    mine = theirs = shared = np.zeros(len(candidates))
    for name, declared in (
        ("language", candidates.students.language),
        ("medium", candidates.students.media),
    ):
        used = np.zeros(len(candidates.students), np.int32)
        used[batch.owner[batch.latest]] = facts[name][batch.opened[batch.latest]]
        own, offered = (
            np.where(declared > 0, declared, used)[candidates.student],
            candidates.facts[name],
        )
        same = (own & offered) > 0 if name == "medium" else (own == offered) & (own > 0)
        mine, theirs, shared = mine + (own > 0), theirs + (offered > 0), shared + same
    return mine, theirs, shared


def find(candidates: Candidates) -> dict[str, Finding]:
    catalogue, own, size = (
        candidates.snapshot.catalogue,
        _descriptors(candidates.batch),
        len(candidates),
    )
    pairs, tags = candidates.tags
    # Many of a student's candidates share a subject, and each is measured once.
    keys, tag = np.unique(join(candidates.student[pairs], tags), return_inverse=True)
    student, subject = split(keys)
    common, distance = catalogue.taxonomy.meet(subject[:, None], own.subject[student])

    first, second = own.subject[:, :, None], own.subject[:, None, :]
    is_ancestor = (catalogue.taxonomy.meet(first, second)[0] == first) & (first != second)
    narrowest = (own.subject > 0) & ~is_ancestor.any(axis=2)
    counted = (common > 0) & narrowest[student]
    connected = sum_by(pairs, counted.sum(axis=1)[tag], size)
    mine, theirs, shared = _plain_descriptors(candidates)
    tagged = np.bincount(pairs, minlength=size)
    score = matching_score(
        sum_by(pairs, (distance * counted).sum(axis=1)[tag], size),
        connected + shared,
        (narrowest.sum(axis=1)[candidates.student] + mine) * (tagged + theirs),
    )

    closeness = (common > 0) * own.weight[student] * A**-distance * catalogue.rarity[common]
    best = closeness.max(axis=1)[tag]

    def path(pair: int) -> Facts:
        row = tag[best_of(pair, pairs, best)]
        slot = closeness[row].argmax()
        anchor = own.anchor[student[row], slot]
        return (Facts if anchor == NO_ANCHOR else partial(candidates.anchor_facts, anchor))(
            subject=int(subject[row]),
            known_subject=int(own.subject[student[row], slot]),
            common_subject=int(common[row, slot]),
        )

    same_author, same_course = _linked(candidates.batch)
    return {
        # A shared language alone is no path worth stating.
        "descriptors_match": Finding(score * (connected > 0), path),
        "closest_descriptor": Finding(sum_by(pairs, best, size) / np.maximum(tagged, 1), path),
        "same_author": candidates.total(same_author, (0.1, 2)),
        "taught_together": candidates.total(same_course, (0.1, 2)),
    }


METHOD = Method(
    "descriptors",
    graded("descriptors_match", "closest_descriptor", "same_author", "taught_together"),
    find,
    vote,
    relating=("descriptors_match", "closest_descriptor", "same_author", "taught_together"),
    position=11,
)
