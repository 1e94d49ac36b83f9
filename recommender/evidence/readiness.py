"""Whether the student is ready for an object: its prerequisites, its level and its language."""

import numpy as np

from recommender.arrays import Floats, best_of, contains, join, max_by, ramp, sum_by
from recommender.batch import Batch, Vote
from recommender.history import GOOD_PROGRESS
from recommender.method import Candidates, Facts, Finding, Method, graded

ENOUGH_TO_TELL = 2
"""The objects that it takes to tell a student's level or language from their history."""


def vote(batch: Batch) -> list[Vote]:
    unlocks = batch.snapshot.catalogue.unlocks
    owners, at = unlocks.expand(batch.opened[batch.anchors], 20)
    anchor = batch.anchors[owners]
    return [Vote(batch.key(batch.owner[anchor], unlocks.items[at]), batch.freshness[anchor])]


def _prerequisites(candidates: Candidates) -> dict[str, Finding]:
    batch, catalogue, history = (
        candidates.batch,
        candidates.snapshot.catalogue,
        candidates.students.history,
    )
    pairs, at = catalogue.requires.expand(candidates.object)
    required = catalogue.requires.items[at]
    required = required * (required < batch.width)
    # What the student cannot see is neither held against them nor named.
    visible = (
        catalogue.facts["audience"][required]
        >= candidates.students.audience[candidates.student[pairs]]
    )
    pairs, required = pairs[visible], required[visible]
    if not len(pairs):
        return dict.fromkeys(
            ("prerequisites_met", "prerequisite_missing"), Finding(np.zeros(len(candidates)))
        )

    position = batch.scratch(np.int32)
    abandoned = (history.progress < GOOD_PROGRESS) & (history.liking < 1)
    position[batch.key(batch.owner, batch.opened)] = np.arange(1, len(batch.owner) + 1) * ~abandoned
    anchor = position[batch.key(candidates.student[pairs], required)] - 1
    is_known = contains(candidates.students.known.keys(), join(candidates.student[pairs], required))
    missing = (anchor < 0) & ~is_known
    share_missing = sum_by(pairs, missing, len(candidates)) / np.maximum(
        np.bincount(pairs, minlength=len(candidates)), 1
    )
    freshness = np.concatenate((0.4 + 0.6 * batch.freshness, [0]))[anchor]
    return {
        "prerequisites_met": Finding(
            max_by(pairs, freshness, len(candidates)) * (share_missing == 0),
            lambda pair: candidates.anchor_facts(anchor[best_of(pair, pairs, freshness)]),
        ),
        "prerequisite_missing": Finding(
            np.where(share_missing > 0, (1 + share_missing) / 2, 0),
            lambda pair: Facts(object=int(required[missing & (pairs == pair)][0])),
        ),
    }


def _level(batch: Batch) -> Floats:
    """Returns each student's declared level, or else the mean level of their recent objects."""
    level = batch.snapshot.catalogue.facts["level"][batch.opened[batch.anchors]]
    owner, known, size = batch.owner[batch.anchors], level > 0, len(batch.students)
    count = np.bincount(owner[known], minlength=size)
    mean = sum_by(owner[known], level[known], size) / np.where(
        count < ENOUGH_TO_TELL, np.nan, count
    )
    return np.where(batch.students.level > 0, batch.students.level, mean)


def _unfamiliar_language(candidates: Candidates) -> Finding:
    batch, students = candidates.batch, candidates.students
    language = candidates.snapshot.catalogue.facts["language"][batch.opened]
    count = np.bincount(batch.owner[language > 0], minlength=len(students))
    count = (count + ENOUGH_TO_TELL * (students.language > 0))[candidates.student]
    declared = join(np.arange(len(students)), students.language)
    familiar = np.sort(
        np.concatenate((join(batch.owner, language), students.reads.keys(), declared))
    )
    strange = ~contains(familiar, join(candidates.student, candidates.facts["language"]))
    return Finding(
        strange * (candidates.facts["language"] > 0) * count / (count + ENOUGH_TO_TELL - 1)
    )


def find(candidates: Candidates) -> dict[str, Finding]:
    gap = candidates.facts["level"] - _level(candidates.batch)[candidates.student]
    return _prerequisites(candidates) | {
        "suits_level": Finding(1 - ramp(np.abs(gap), 0, 0.75)),
        "too_hard": Finding(ramp(gap, 1, 3)),
        "unfamiliar_language": _unfamiliar_language(candidates),
    }


METHOD = Method(
    "prerequisites and level",
    graded(
        "prerequisites_met",
        "prerequisite_missing",
        "suits_level",
        "too_hard",
        "unfamiliar_language",
    ),
    find,
    vote,
    relating=("prerequisites_met",),
    position=17,
)
