"""Finding and naming cycles among prerequisites."""

from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from portal.catalogue.models import LearningObject, Prerequisite
from portal.core.grouping import chunks, grouped
from portal.core.report import quoted

MOST_NAMED = 12
MOST_REPORTED = 10


def _links() -> QuerySet[Prerequisite, Any]:
    canonical = Coalesce("required__copy_of", "required")
    return Prerequisite.objects.exclude(required=None).values_list("object", canonical)


def chain_between(start: int, end: int) -> list[int]:
    """Returns a shortest chain of objects from `start` to `end`, each needing the next, or []."""
    came_from, frontier = {start: 0}, [start]
    while frontier and end not in came_from:
        links = [link for ids in chunks(frontier, 5000) for link in _links().filter(object__in=ids)]
        reached = {needed: obj for obj, needed in links if needed not in came_from}
        came_from |= reached
        frontier = list(reached)
    chain = [end] * (end in came_from)
    while chain and came_from[chain[0]]:
        chain.insert(0, came_from[chain[0]])
    return chain


def cycles() -> Iterator[list[int]]:
    """Yields a few cycles of prerequisites. Each ends with the object that it begins with."""
    needs = {obj: set(needed) for obj, needed in grouped(_links().order_by("pk")).items()}
    for _ in range(MOST_REPORTED):
        try:
            TopologicalSorter(needs).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            needs[cycle[0]].discard(cycle[1])
            yield cycle


def written_cycle(cycle: Sequence[int]) -> str:
    shown = cycle if len(cycle) <= MOST_NAMED else [*cycle[: MOST_NAMED - 2], 0, *cycle[-2:]]
    titles = dict(LearningObject.objects.filter(pk__in=shown).values_list("pk", "title"))
    return " → ".join(quoted(titles[pk]) if pk else "…" for pk in shown)
