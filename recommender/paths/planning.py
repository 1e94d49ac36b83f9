"""The steps from where one student stands to a goal (KEPLAIR's learning paths)."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import Kind, Program
from recommender.arrays import Bools, Ints, distinct
from recommender.evidence.batch import Batch
from recommender.history import FULL_PROGRESS
from recommender.paths.ordering import MOST_STEPS, depths, in_order
from recommender.ranking import Debate, argue
from recommender.tables.shelves import ANY_LANGUAGE

MOST_SUBGOALS = 12
MOST_ALTERNATIVES = 300
STAND_IN_COSINE = 0.7
HARMLESS = ("already_seen", "duplicate")
OUT_OF_REACH = ("hidden", "rejected", "unapproved", "wrong_device", "dead")
"""Any other block, or a dismissal, is a reason to prefer another object and no more."""


class Aim(NamedTuple):
    """Some objects, in order, or a subject."""

    objects: Sequence[int] = ()
    subject: int = 0


class Step(NamedTuple):
    object: int
    needs: list[int]
    """The nearest earlier steps that it rests on."""
    leads_to: int
    """The later step that it is there for, or 0 for a part of the goal itself."""
    subject: int
    """The part of a subject that it was picked for."""
    in_place_of: int
    caveat: str
    """The rule that speaks against it."""


class Plan(NamedTuple):
    steps: list[Step]
    done: list[int]
    left_out: dict[int, str]
    """With the rule that puts each out of reach. Some may be hidden from the student."""
    goal: int
    """The object aimed at, or 0 for a subject. A kept path's other steps may build on it."""

    @property
    def next_step(self) -> int:
        return next((step.object for step in self.steps if not step.caveat), 0)


def objections(debate: Debate) -> Ints:
    """For each pair, the row of a standing block or exclusion, or -1. The gravest is named."""
    program, found = debate.verdict.program, np.full(len(debate.case), -1)
    rules = [r.name for r in program.of_kind(Kind.BLOCK, Kind.STRICT) if r.name not in HARMLESS]
    for name in sorted(rules, key=lambda name: (name in OUT_OF_REACH, name == "hidden")):
        found[debate.verdict.standing[program.row[name]] > 0] = program.row[name]
    return found


class Planner:
    """For a batch of one student."""

    def __init__(self, batch: Batch, program: Program) -> None:
        self.batch, self.program, self.catalogue = batch, program, batch.snapshot.catalogue
        self.stand_ins: dict[int, int] = {}

    @cached_property
    def met(self) -> set[int]:
        student = self.batch.students
        finished = student.history.objects.items[student.history.progress >= FULL_PROGRESS]
        return set(np.concatenate((finished, student.finished.items, student.known.items)).tolist())

    def plan(self, aim: Aim) -> Plan:
        """Raises TooFarError."""
        own = self.catalogue.firsts(np.array(aim.objects, np.int64))
        subjects = self._subgoals(aim.subject) if aim.subject else {}
        targets = [*subjects, *own[own < len(self.catalogue)].tolist()]
        self.stand_ins = {}
        wanted = in_order(targets, self._needs, self.met)
        caveats = self._caveats(list(wanted))
        for obj in caveats.keys() - targets:
            if other := self._stand_in(obj, wanted):
                self.stand_ins[obj] = other
        if self.stand_ins:
            wanted = in_order(targets, self._needs, self.met)
            caveats = self._caveats(list(wanted))
        left_out = {
            obj: rule
            for obj, rule in caveats.items()
            if rule in OUT_OF_REACH and (obj not in targets[-1:] or aim.subject or rule == "hidden")
        }
        return Plan(
            self._steps(wanted, targets, left_out, subjects, caveats),
            [obj for obj in self._everything(targets, wanted) if obj in self.met],
            left_out,
            int(own[-1]) if len(own) else 0,
        )

    def _needs(self, obj: int) -> list[int]:
        """A stand-in also needs what the object that it replaces does."""
        sources = [obj, *(old for old, new in self.stand_ins.items() if new == obj)]
        needed = (one for source in sources for one in self.catalogue.requires[source].tolist())
        return [self.stand_ins.get(one, one) for one in needed if one < len(self.catalogue)]

    def _everything(self, targets: list[int], wanted: dict[int, int]) -> list[int]:
        """The goal's objects, however many are already met."""
        found = dict.fromkeys((*wanted, *targets))
        waiting = list(found)
        while waiting and len(found) < 10 * MOST_STEPS:
            new = [obj for obj in self._needs(waiting.pop()) if obj not in found]
            found |= dict.fromkeys(new)
            waiting += new
        return list(found)

    def _steps(
        self,
        wanted: dict[int, int],
        targets: list[int],
        left_out: dict[int, str],
        subjects: dict[int, int],
        caveats: dict[int, str],
    ) -> list[Step]:
        replaced = {new: old for old, new in self.stand_ins.items()}
        nearest: dict[int, list[int]] = {}
        steps = []
        for obj, parent in wanted.items():
            needs = sorted({step for one in self._needs(obj) for step in nearest.get(one, ())})
            nearest[obj] = needs if obj in left_out else [obj]
            while parent in left_out:
                parent = wanted[parent]
            if obj not in left_out:
                leads_to = 0 if obj in targets else parent
                steps.append(
                    Step(
                        obj,
                        needs,
                        leads_to,
                        subjects.get(obj, 0),
                        replaced.get(obj, 0),
                        caveats.get(obj, ""),
                    )
                )
        return steps

    def _caveats(self, objects: Sequence[int]) -> dict[int, str]:
        if not len(objects):
            return {}
        limits = self.program.limits
        debate = argue(self.batch, distinct(np.array(objects, np.int64)), limits)
        found = zip(debate.case.object.tolist(), objections(debate).tolist(), strict=True)
        return {obj: limits.rules[row].name for obj, row in found if row >= 0}

    def _stand_in(self, obj: int, wanted: dict[int, int]) -> int:
        """One that says nearly the same, and is neither on the path nor built on any of it."""
        similar = self.batch.snapshot.content.similar
        _, at = similar.lists.expand(np.array([obj]))
        twins = self.catalogue.firsts(similar.lists.items[at[similar.value[at] >= STAND_IN_COSINE]])
        free = [
            twin
            for twin in twins.tolist()
            if twin not in wanted and twin not in self.stand_ins.values()
            if set(self._needs(twin)) <= set(self._needs(obj))
        ]
        return self._best(free)

    def _best(self, objects: Sequence[int]) -> int:
        """One that is met, else one that is begun, else the best argued. 0 if none will do."""
        if finished := self.met.intersection(objects):
            return min(finished)
        usable = np.array(sorted(set(objects) - self._caveats(objects).keys()), np.int64)
        if len(usable) < 2:
            return int(usable.sum())
        if (recency := self.batch.recency[usable]).any():
            return int(usable[recency > 0][recency[recency > 0].argmin()])
        debate = argue(self.batch, usable, self.program)
        return int(usable[np.lexsort((debate.case.facts["order"], -debate.verdict.score))[0]])

    def _subgoals(self, subject: int) -> dict[int, int]:
        """An object for each of the subject's largest parts, with that part."""
        catalogue = self.catalogue
        _, objects = self.batch.snapshot.shelves.front(
            np.array([subject]), np.array([ANY_LANGUAGE]), np.array([len(catalogue)])
        )
        owners, at = catalogue.subjects.expand(objects)
        parts = catalogue.subjects.items[at]
        is_within: Bools = (catalogue.taxonomy.paths[parts] == subject).any(axis=1)
        objects, parts = objects[owners[is_within]], parts[is_within]
        present, sizes = np.unique(parts, return_counts=True)
        picked: dict[int, int] = {}
        for part in np.sort(present[(-sizes).argsort(kind="stable")[:MOST_SUBGOALS]]).tolist():
            if best := self._furthest(objects[parts == part][:MOST_ALTERNATIVES]):
                picked.setdefault(best, part)
        return picked

    def _furthest(self, objects: Ints) -> int:
        """The best of those that build on the most of their own subject. Any of them would do."""
        members = set(objects.tolist())

        def within(obj: int) -> list[int]:
            return [one for one in self.catalogue.requires[obj].tolist() if one in members]

        depth = depths(in_order(objects.tolist(), within), within)
        for level in sorted(set(depth.values()), reverse=True):
            if best := self._best([obj for obj in depth if depth[obj] == level]):
                return best
        return 0
