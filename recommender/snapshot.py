"""Everything that ranking needs beyond the students in hand, and its form as named arrays."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from typing import Any, Self, TypeVar, get_type_hints

from numpy.typing import NDArray

from recommender.arrays import Ints
from recommender.catalogue import Catalogue
from recommender.tables.community import Community
from recommender.tables.content import Content
from recommender.tables.graph import Graph
from recommender.tables.shelves import Shelves
from recommender.tables.usage import Usage

Table = TypeVar("Table")

_hints: Callable[[Any], dict[str, Any]] = cache(get_type_hints)


@dataclass(frozen=True)
class Snapshot:
    catalogue: Catalogue
    shelves: Shelves
    content: Content
    usage: Usage
    community: Community
    graph: Graph = field(default_factory=Graph)

    @classmethod
    def of(cls, catalogue: Catalogue, content: Content, usage: Usage, community: Community) -> Self:
        return cls(catalogue, Shelves.of(catalogue, usage.tally), content, usage, community)

    @classmethod
    def blank(cls) -> Self:
        return cls.of(Catalogue(), Content(), Usage(), Community())

    def with_catalogue(self, catalogue: Catalogue, changed: Ints) -> Self:
        """The same evidence about a catalogue in which some objects are new or edited."""
        content = self.content.placing(catalogue, changed)
        return replace(self.of(catalogue, content, self.usage, self.community), graph=self.graph)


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
            for name, hint in _hints(kind).items()
        }
    )
