"""Each student's best objects, argued ahead of time for teachers' queues."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommender.arguments.program import Kind, Program
from recommender.arrays import (
    NO_IDS,
    NO_LISTS,
    Floats,
    Ints,
    Lists,
    locate,
    top_in_group,
    zeros,
)
from recommender.batching import batches
from recommender.paths.goal_steps import NO_GOALS, Goals
from recommender.ranking import DEPTH, Ranking, argue, find_candidates
from recommender.snapshot import Snapshot
from recommender.students import Students


@dataclass(frozen=True)
class Shortlists:
    objects: Lists = NO_LISTS
    """By student id: the best overall and on each course subject, with `score` and `lead`."""
    score: Floats = zeros(0, dtype="float32")
    lead: Ints = zeros(0)
    """The support that counted most, as an index into `rules`."""
    rules: NDArray[Any] = zeros(0, dtype="U1")
    fired: Ints = zeros(0)
    """Per rule: the candidates about which it made an argument."""
    candidates: Ints = zeros(1)

    @classmethod
    def merged(cls, parts: Sequence["Shortlists"]) -> "Shortlists":
        """Joins shortlists that share a program, and have no student in common."""
        if not parts:
            return cls()
        students = np.concatenate([part.objects.rows for part in parts])
        order = students.argsort(kind="stable")
        return cls(
            Lists.grouped(students[order], np.concatenate([p.objects.items for p in parts])[order]),
            np.concatenate([part.score for part in parts])[order],
            np.concatenate([part.lead for part in parts])[order],
            parts[0].rules,
            np.sum([part.fired for part in parts], axis=0),
            np.sum([part.candidates for part in parts], axis=0),
        )

    def of(self, students: Ints) -> "Shortlists":
        owners, at = self.objects.expand(students)
        objects = Lists.grouped(students[owners], self.objects.items[at])
        return replace(self, objects=objects, score=self.score[at], lead=self.lead[at])


def shortlist(
    snapshot: Snapshot, program: Program, students: Students, today: int, goals: Goals = NO_GOALS
) -> Shortlists:
    """Ranks each student's candidates, and keeps the best."""
    ids, objects, leads = [NO_IDS], [NO_IDS], [NO_IDS]
    scores: list[Floats] = [np.empty(0)]
    fired, pairs = np.zeros(len(program.rules), np.int64), 0
    for _, batch in batches(snapshot, program, students, today, goals):
        ranking = argue(batch, find_candidates(batch, program), program)
        best = ranking.best(DEPTH)
        if len(batch.students.course_subjects.items):
            is_kept = np.zeros(len(ranking.candidates), bool)
            is_kept[best] = is_kept[_best_by_course_subject(ranking)] = True
            best = ranking.best(len(is_kept), is_kept)
        ids.append(batch.students.ids[ranking.candidates.student[best]])
        objects.append(ranking.candidates.object[best])
        scores.append(ranking.verdict.score[best])
        leads.append(_leads(ranking, best))
        fired += [np.count_nonzero(row > 0) for row in ranking.verdict.strength]
        pairs += len(ranking.candidates)
    return Shortlists(
        Lists.grouped(np.concatenate(ids), np.concatenate(objects)),
        np.concatenate(scores).astype(np.float32),
        np.concatenate(leads).astype(np.int16),
        np.array([rule.name for rule in program.rules], str),
        fired,
        np.array([pairs]),
    )


def _best_by_course_subject(ranking: Ranking) -> Ints:
    """Returns the best undecided pairs on each subject of a student's courses.

    Without them, a student whose mind is on other things leaves their teacher nothing to approve.
    """
    candidates, verdict = ranking.candidates, ranking.verdict
    pairs, _, keys = candidates.topics
    entries, subject = locate(candidates.students.course_subjects.keys(), keys)
    is_settled = candidates.listed_in(candidates.students.lesson_objects) | candidates.listed_in(
        candidates.students.approved
    )
    kept = (verdict.recommended & ~is_settled)[pairs[entries]]
    pairs, subject = pairs[entries[kept]], subject[kept]
    score = verdict.score[pairs]
    return pairs[top_in_group(subject, score - score.min(initial=0), DEPTH)]


def _leads(ranking: Ranking, pairs: Ints) -> Ints:
    supports = np.array(ranking.verdict.program.rows_of[Kind.SUPPORT], np.int64)
    if not len(pairs):
        return NO_IDS
    leads: Ints = supports[
        ranking.verdict.contribution.take(pairs, axis=1)[supports].argmax(axis=0)
    ]
    return leads
