"""Everything that ranking needs beyond the students in hand, and its form as named arrays."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, TypeVar, get_type_hints

from numpy.typing import NDArray

from recommender.arrays import NO_IDS
from recommender.catalogue import Catalogue
from recommender.history import NO_EVENTS, History
from recommender.tables import Neighbours, Shelves, Tally

Table = TypeVar("Table")


@dataclass(frozen=True)
class Snapshot:
    catalogue: Catalogue
    shelves: Shelves
    tally: Tally
    history: History
    """By student id."""
    following: Neighbours
    similar_objects: Neighbours
    similar_students: Neighbours

    @classmethod
    def blank(cls) -> "Snapshot":
        catalogue, history = Catalogue(), NO_EVENTS.history(NO_IDS)
        tally = Tally.of(history, len(catalogue))
        shelves = Shelves.of(catalogue, tally.learners)
        return cls(catalogue, shelves, tally, history, Neighbours(), Neighbours(), Neighbours())

    def with_catalogue(self, catalogue: Catalogue) -> "Snapshot":
        """The same evidence about a catalogue that has since grown or been edited."""
        tally = self.tally.covering(len(catalogue))
        shelves = Shelves.of(catalogue, tally.learners)
        return replace(self, catalogue=catalogue, tally=tally, shelves=shelves)


def to_arrays(table: Any, prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    """The arrays in nested dataclasses, under dotted names."""
    for column in fields(table):
        value = getattr(table, column.name)
        if is_dataclass(value):
            yield from to_arrays(value, f"{prefix}{column.name}.")
        else:
            yield prefix + column.name, value


def from_arrays(kind: type[Table], read: Callable[[str], NDArray[Any]], prefix: str = "") -> Table:
    return kind(
        **{
            name: from_arrays(hint, read, f"{prefix}{name}.")
            if isinstance(hint, type) and is_dataclass(hint)
            else read(prefix + name)
            for name, hint in get_type_hints(kind).items()
        }
    )
