"""What follows from "not interested", "too hard" and "I know this"."""

from typing import NamedTuple

import numpy as np

from recommender.arrays import (
    NO_IDS,
    Bools,
    Floats,
    Ints,
    Lists,
    best_of,
    contains,
    join,
    max_by,
    ramp,
    rank_in_group,
    top_in_group,
)
from recommender.batch import Batch, once_per_batch
from recommender.evidence.similar_objects import ALIKE, BETA
from recommender.method import Candidates, Facts, Finding, Method, graded, yes_no
from recommender.tables.popular import ANY_LANGUAGE

RECENT_DISMISSALS = 20
FADE = 0.95
"""The weight of a dismissal, per later one of its kind."""
SAME_SUBJECT = 0.6
"""The likeness of two objects on one subject, whatever their words."""
NEXT_BEST = 0.6
SEARCHED_PER_SUBJECT = 200
EASY = 2
FOLLOWERS = 3
PREMISES = (
    *("like_one_dismissed", "basis_of_too_hard", "easier_than_too_hard", "as_hard_as_too_hard"),
    *("builds_on_known", "comes_after_known"),
)


class Links(NamedTuple):
    """Entries that each lead from a dismissed object to another."""

    student: Ints
    source: Ints
    target: Ints
    strength: Floats

    def only(self, kept: Bools | Ints) -> "Links":
        return Links._make(column[kept] for column in self)

    def through(self, lists: Lists) -> "Links":
        entry, at = lists.expand(self.target)
        return self.only(entry)._replace(target=lists.items[at])


def _joined(*parts: Links) -> Links:
    return Links(*map(np.concatenate, zip(*parts, strict=True)))


def _latest(batch: Batch, dismissed: Lists) -> Links:
    """Returns a link to itself for each recent dismissal that a sentence may still name."""
    student, age = dismissed.rows, rank_in_group(dismissed.rows)
    objects = dismissed.items * (dismissed.items < batch.width)
    audience = batch.snapshot.catalogue.facts["audience"][objects]
    kept = (age < RECENT_DISMISSALS) & (audience >= batch.students.audience[student])
    return Links(student, objects, objects, FADE**age).only(kept)


def _related(batch: Batch, origins: Links) -> Links:
    """Links to objects with similar words, and to the most used on the same subjects."""
    snapshot = batch.snapshot
    similar = snapshot.content.similar
    by_words = origins.through(similar.lists)
    cosine = similar.value[similar.lists.expand(origins.target)[1]]
    subjects = origins.through(snapshot.catalogue.subjects)
    entry, objects = snapshot.popular.front(
        subjects.target,
        np.full(len(subjects.target), ANY_LANGUAGE),
        np.full(len(subjects.target), SEARCHED_PER_SUBJECT),
    )
    return _joined(
        by_words._replace(strength=by_words.strength * ramp(cosine, BETA, ALIKE)),
        subjects.only(entry)._replace(
            target=objects, strength=subjects.strength[entry] * SAME_SUBJECT
        ),
    )


def _next_on_subject(batch: Batch, origins: Links) -> Links:
    """Links to related objects that are one level harder, or are listed just after."""
    facts = batch.snapshot.catalogue.facts
    related = _related(batch, origins)
    source, target = facts[related.source], facts[related.target]
    places = related.target - related.source
    is_listed_after = (places > 0) & (places <= FOLLOWERS)
    is_listed_after &= source["repository"] == target["repository"]
    step = target["level"] - source["level"]
    return related.only((step == 1) | (is_listed_after & ~(step < 0)))


def _first_few(batch: Batch, links: Links) -> Links:
    """Weakens each further link from a dismissal, so that one dismissal cannot fill a list."""
    links = links.only(links.target < batch.width)
    links = links.only(batch.is_on_offer(batch.key(links.student, links.target)))
    origin = np.unique(join(links.student, links.source), return_inverse=True)[1]
    order = top_in_group(origin, links.strength, len(origin))
    first_places = np.unique(join(origin, links.target)[order], return_index=True)[1]
    order = order[np.sort(first_places)]
    return links.only(order)._replace(
        strength=links.strength[order] * NEXT_BEST ** rank_in_group(origin[order])
    )


@once_per_batch
def _links(batch: Batch) -> dict[str, Links]:
    students, catalogue = batch.students, batch.snapshot.catalogue
    kinds = (students.uninteresting, students.too_hard, students.newly_known)
    if not any(len(lists.items) for lists in kinds):
        return {}
    dull, hard, known = (_latest(batch, lists) for lists in kinds)
    near_hard, level = _related(batch, hard), catalogue.facts["level"]
    # Of an object without a difficulty, all that is known is that it was not easy.
    step = level[near_hard.target] - np.nan_to_num(level[near_hard.source], nan=EASY + 1)
    basis = hard.through(catalogue.requires)
    is_basis = contains(
        np.sort(join(basis.student, basis.target)), join(near_hard.student, near_hard.target)
    )
    links = (
        _related(batch, dull),
        basis,
        _first_few(batch, near_hard.only(step < 0)),
        near_hard.only((step >= 0) & (level[near_hard.source] > 0) & ~is_basis),
        known.through(catalogue.unlocks),
        _first_few(batch, _next_on_subject(batch, known)),
    )
    return {
        name: one.only((one.target != one.source) & (one.target < batch.width))
        for name, one in zip(PREMISES, links, strict=True)
    }


def always_include(batch: Batch, depth: int) -> list[Ints]:
    keys = [NO_IDS]
    for name, links in _links(batch).items():
        if name not in ("like_one_dismissed", "as_hard_as_too_hard"):
            offered = links.only(batch.is_on_offer(batch.key(links.student, links.target)))
            best = offered.only(top_in_group(offered.student, offered.strength, depth))
            keys.append(batch.key(best.student, best.target))
    return keys


def _strongest(candidates: Candidates, links: Links) -> Finding:
    entries, pairs = candidates.locate(candidates.batch.key(links.student, links.target))
    strength = links.strength[entries]
    return Finding(
        max_by(pairs, strength, len(candidates)),
        lambda pair: Facts(object=int(links.source[entries[best_of(pair, pairs, strength)]])),
    )


def find(candidates: Candidates) -> dict[str, Finding]:
    return {
        **dict.fromkeys(PREMISES, Finding(np.zeros(len(candidates), bool))),
        **{name: _strongest(candidates, links) for name, links in _links(candidates.batch).items()},
        "dismissed": Finding(candidates.listed_in(candidates.students.dismissed)),
        "on_muted_subject": candidates.on_subjects(candidates.students.muted),
    }


METHOD = Method(
    "dismissals",
    graded(*PREMISES, "on_muted_subject") | yes_no("dismissed"),
    find,
    always_include=always_include,
    is_about_next_step=False,
    is_evaluated=False,
    position=4,
)
