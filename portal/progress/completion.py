"""How complete a lesson is for one student. Their own page and their teacher's figures use it."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol


class Result(Protocol):
    """What a student has done with one item: their progress, or their best attempt."""

    @property
    def finished(self) -> bool: ...


class Completion(NamedTuple):
    total: int
    opened: int
    finished: int

    @property
    def is_finished(self) -> bool:
        return 0 < self.total == self.finished

    @property
    def percent(self) -> int:
        return round(100 * self.finished / max(self.total, 1))


def completion_of(results: Iterable[Result | None]) -> Completion:
    """Counts one result for each item, which is None if the student has not begun it."""
    listed = list(results)
    begun = [result for result in listed if result is not None]
    return Completion(len(listed), len(begun), sum(result.finished for result in begun))
