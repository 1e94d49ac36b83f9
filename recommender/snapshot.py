"""Everything that ranking needs beyond the batch's students, and its form as named arrays."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cache
from typing import Any, Self, TypeVar, cast, get_args, get_origin, get_type_hints

from numpy.typing import NDArray

from recommender.arrays import Ints
from recommender.catalogue import Catalogue
from recommender.id_map import IdMap
from recommender.tables.community import Community
from recommender.tables.content import Content
from recommender.tables.graph import Graph
from recommender.tables.popular import PopularLists
from recommender.tables.usage import Usage

Table = TypeVar("Table")


@cache
def _hints(kind: Any) -> dict[str, Any]:
    """Returns the type of each field, with the variables of a generic base class filled in."""
    filled = {
        variable: value
        for base in getattr(kind, "__orig_bases__", ())
        for variable, value in zip(get_origin(base).__parameters__, get_args(base), strict=True)
    }
    return {name: filled.get(hint, hint) for name, hint in get_type_hints(kind).items()}


@dataclass(frozen=True)
class Snapshot:
    catalogue: Catalogue
    popular: PopularLists
    content: Content
    usage: Usage
    community: Community
    graph: Graph = field(default_factory=Graph)
    student_ids: IdMap = field(default_factory=IdMap)

    @classmethod
    def of(cls, catalogue: Catalogue, content: Content, usage: Usage, community: Community) -> Self:
        return cls(catalogue, PopularLists.of(catalogue, usage.tally), content, usage, community)

    @classmethod
    def blank(cls) -> Self:
        return cls.of(Catalogue(), Content(), Usage(), Community())

    def with_catalogue(self, catalogue: Catalogue, changed: Ints) -> Self:
        """Returns the same learned tables with a catalogue in which some objects have changed."""
        content = self.content.placing(catalogue, changed)
        popular = PopularLists.of(catalogue, self.usage.tally)
        return replace(self, catalogue=catalogue, popular=popular, content=content)


def to_arrays(table: Any, prefix: str = "") -> Iterator[tuple[str, NDArray[Any]]]:
    """Yields the arrays in nested dataclasses, under dotted names."""
    for column in fields(table):
        value = getattr(table, column.name)
        if is_dataclass(value):
            yield from to_arrays(value, f"{prefix}{column.name}.")
        else:
            yield prefix + column.name, value


def from_arrays(kind: type[Table], read: Callable[[str], NDArray[Any]], prefix: str = "") -> Table:
    """Builds nested dataclasses from the arrays that `to_arrays` named."""
    return kind(
        **{
            name: from_arrays(hint, read, f"{prefix}{name}.")
            if isinstance(hint, type) and is_dataclass(hint)
            else read(prefix + name)
            for name, hint in _hints(cast(Any, kind)).items()
        }
    )
