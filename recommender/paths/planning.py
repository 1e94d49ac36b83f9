"""The steps from where one student stands to a goal (KEPLAIR's learning paths)."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from recommender.arguments.program import Program
from recommender.arrays import Bools, Ints, distinct
from recommender.batch import Batch
from recommender.history import FULL_PROGRESS
from recommender.paths.lockstep import OUT_OF_REACH, Planning, Question, run_in_lockstep
from recommender.paths.ordering import MOST_STEPS, depths, in_order
from recommender.snapshot import Snapshot
from recommender.tables.popular import ANY_LANGUAGE

MOST_SUBGOALS = 12
MOST_ALTERNATIVES = 300
STAND_IN_COSINE = 0.7


class GoalTarget(NamedTuple):
    """What a goal is to reach: some objects, in order, or a subject."""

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
    """The objects out of reach, each with its rule. Some may be hidden from the student."""
    goal: int
    """The object aimed at, or 0 for a subject. A kept path's other steps may build on it."""

    @property
    def next_step(self) -> int:
        return next((step.object for step in self.steps if not step.caveat), 0)


class PlanningCache:
    """Holds what is the same for every student, so that a batch works it out once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.popular, self.catalogue = snapshot.popular, snapshot.catalogue
        self.requires, self.parts = cache(self._requires), cache(self._parts)

    def _requires(self, obj: int) -> list[int]:
        return [one for one in self.catalogue.requires[obj].tolist() if one < len(self.catalogue)]

    def _parts(self, subject: int) -> dict[int, list[list[int]]]:
        """Returns a subject's largest parts, each with its objects in tiers.

        The first tier holds those that build on the most of their own part.
        """
        catalogue = self.catalogue
        catalogue = self.catalogue
        _, objects = self.popular.front(
            np.array([subject]), np.array([ANY_LANGUAGE]), np.array([len(catalogue)])
        )
        owners, at = catalogue.subjects.expand(objects)
        parts = catalogue.subjects.items[at]
        is_within: Bools = (catalogue.taxonomy.paths[parts] == subject).any(axis=1)
        objects, parts = objects[owners[is_within]], parts[is_within]
        present, sizes = np.unique(parts, return_counts=True)
        largest = np.sort(present[(-sizes).argsort(kind="stable")[:MOST_SUBGOALS]]).tolist()
        return {part: self._tiers(objects[parts == part][:MOST_ALTERNATIVES]) for part in largest}

    def _tiers(self, objects: Ints) -> list[list[int]]:
        members = set(objects.tolist())

        def within(obj: int) -> list[int]:
            return [one for one in self.requires(obj) if one in members]

        depth = depths(in_order(objects.tolist(), within), within)
        levels = sorted(set(depth.values()), reverse=True)
        return [[obj for obj in depth if depth[obj] == level] for level in levels]


class Planner:
    """Plans paths for the student in one row of a batch."""

    def __init__(
        self, batch: Batch, program: Program, row: int = 0, shared: PlanningCache | None = None
    ) -> None:
        self.batch, self.program, self.catalogue = batch, program, batch.snapshot.catalogue
        self.row, self.shared = row, shared or PlanningCache(batch.snapshot)
        self.stand_ins: dict[int, int] = {}

    @cached_property
    def met(self) -> set[int]:
        """The objects that the student has finished, or says that they know."""
        students, row = self.batch.students, self.row
        history = students.history
        own = slice(*history.objects.starts[row : row + 2])
        finished = history.objects.items[own][history.progress[own] >= FULL_PROGRESS]
        return set(np.concatenate((finished, students.finished[row], students.known[row])).tolist())

    def plan(self, goal_target: GoalTarget) -> Plan:
        """Returns the path to a goal. Raises TooFarError."""
        return run_in_lockstep(self.batch, self.program, {self.row: self.planning(goal_target)})[
            self.row
        ]

    def planning(self, goal_target: GoalTarget) -> Planning[Plan]:
        """Does the work of `plan`, in a form that can run beside other students' planning."""
        own = self.catalogue.canonical(np.array(goal_target.objects, np.int64))
        subjects = (yield from self._subgoals(goal_target.subject)) if goal_target.subject else {}
        targets = [*subjects, *own[own < len(self.catalogue)].tolist()]
        self.stand_ins = {}
        wanted = in_order(targets, self._needs, self.met)
        caveats = yield from self._caveats(list(wanted))
        for obj in caveats.keys() - targets:
            if other := (yield from self._stand_in(obj, wanted)):
                self.stand_ins[obj] = other
        if self.stand_ins:
            wanted = in_order(targets, self._needs, self.met)
            caveats = yield from self._caveats(list(wanted))
        left_out = {
            obj: rule
            for obj, rule in caveats.items()
            if rule in OUT_OF_REACH
            and (obj not in targets[-1:] or goal_target.subject or rule == "hidden")
        }
        return Plan(
            self._steps(wanted, targets, left_out, subjects, caveats),
            [obj for obj in self._everything(targets, wanted) if obj in self.met],
            left_out,
            int(own[-1]) if len(own) else 0,
        )

    def _needs(self, obj: int) -> list[int]:
        """Returns an object's prerequisites.

        A stand-in also has those of the object it replaces.
        """
        if not self.stand_ins:
            return self.shared.requires(obj)
        sources = [obj, *(old for old, new in self.stand_ins.items() if new == obj)]
        needed = (one for source in sources for one in self.shared.requires(source))
        return [self.stand_ins.get(one, one) for one in needed]

    def _everything(self, targets: list[int], wanted: dict[int, int]) -> list[int]:
        """Returns all the objects that the goal rests on, including those already met."""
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

    def _caveats(self, objects: Sequence[int]) -> Planning[dict[int, str]]:
        """Returns the rule that blocks or excludes each object, for those that have one."""
        if not len(objects):
            return {}
        asked = distinct(np.array(objects, np.int64))
        rows = yield Question(asked, wants_scores=False)
        found = zip(asked[rows >= 0].tolist(), rows[rows >= 0].tolist(), strict=True)
        return {obj: self.program.limits.rules[row].name for obj, row in found}

    def _stand_in(self, obj: int, wanted: dict[int, int]) -> Planning[int]:
        """Returns a near twin that is not on the path and needs nothing extra, or 0."""
        similar = self.batch.snapshot.content.similar
        _, at = similar.lists.expand(np.array([obj]))
        twins = self.catalogue.canonical(
            similar.lists.items[at[similar.value[at] >= STAND_IN_COSINE]]
        )
        free = [
            twin
            for twin in twins.tolist()
            if twin not in wanted and twin not in self.stand_ins.values()
            if set(self._needs(twin)) <= set(self._needs(obj))
        ]
        return (yield from self._best(free))

    def _best(self, objects: Sequence[int]) -> Planning[int]:
        """Picks an object that is met, else one that is begun, else the best argued, else 0."""
        if finished := self.met.intersection(objects):
            return min(finished)
        caveats = yield from self._caveats(objects)
        usable = np.array(sorted(set(objects) - caveats.keys()), np.int64)
        if len(usable) < 2:
            return int(usable.sum())
        if (recency := self.batch.recency[self.row * self.batch.width + usable]).any():
            return int(usable[recency > 0][recency[recency > 0].argmin()])
        scores = yield Question(usable, wants_scores=True)
        return int(usable[np.lexsort((self.catalogue.facts["order"][usable], -scores))[0]])

    def _subgoals(self, subject: int) -> Planning[dict[int, int]]:
        """Picks an object for each of the subject's largest parts. Returns the part of each."""
        picked: dict[int, int] = {}
        for part, tiers in self.shared.parts(subject).items():
            for tier in tiers:
                if best := (yield from self._best(tier)):
                    picked.setdefault(best, part)
                    break
        return picked
