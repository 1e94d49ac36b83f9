"""Tells when an import's ids are those of other things, as when two lists both count from 1."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext as _
from rapidfuzz.distance import Indel

from portal.catalogue.duplicates import url_key
from portal.catalogue.models import LearningObject, Repository
from portal.catalogue.record import Record
from portal.catalogue.saving import destination
from portal.core.errors import UserError
from portal.core.grouping import grouped
from portal.core.report import quoted
from portal.core.text import folded, words

MOST_RETITLED = 5
"""Up to this many wholly new titles may be corrections, even if the file has no other rows."""
MOST_RETITLED_AND_MOVED = 2
MANY_NEW = 50
"""A file with this many new ids, and none of the known things, is another catalogue."""
ALIKE_TITLES = 0.7
COMPARED_CHARACTERS = 300


class ClashError(UserError):
    """An import's ids belong to other objects.

    Callers add how to replace on purpose, which differs between commands and pages.
    """


class Summary(NamedTuple):
    """What tells one resource from another."""

    title: str
    url: str
    description: str

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> Self:
        title, url, description = (values.get(name, "") for name in cls._fields)
        return cls(title, url, description[:COMPARED_CHARACTERS])

    def is_like(self, other: "Summary") -> bool:
        if any(mine and mine == theirs for mine, theirs in zip(self, other, strict=True)):
            return True
        mine, theirs = set(words(self.title)), set(words(other.title))
        return (
            mine <= theirs
            or theirs <= mine
            or Indel.normalized_similarity(folded(self.title), folded(other.title)) >= ALIKE_TITLES
            or bool(self.url and url_key(self.url) == url_key(other.url))
        )


@dataclass
class Tally:
    new: int = 0
    matched: int = 0
    unlike: int = 0
    moved: int = 0
    """How many of the unlike records also have another link."""
    example: dict[str, str] | None = None

    @property
    def is_clash(self) -> bool:
        is_many = self.unlike > MOST_RETITLED or self.moved > MOST_RETITLED_AND_MOVED
        is_foreign = self.new >= MANY_NEW and 0 < self.unlike == self.matched
        return is_foreign or (is_many and 2 * self.unlike > self.matched)


class Clashes:
    """Counts records whose ids belong to other objects.

    It counts by file, and over all files, since a folder may have a file for each record.
    """

    def __init__(self) -> None:
        self._by_file: defaultdict[Path, Tally] = defaultdict(Tally)
        self._overall = Tally()

    def compare(self, file: Path, record: Record, *known: Summary) -> None:
        """Counts a record whose id is taken. `known` describes what has that id."""
        new = Summary.of(record)
        is_unlike = not any(map(new.is_like, known))
        for tally in (self._by_file[file], self._overall):
            tally.matched += 1
            if is_unlike:
                tally.unlike += 1
                tally.moved += bool(new.url and known[0].url)
                tally.example = tally.example or {
                    "file": str(file),
                    "id": quoted(record["identifier"]),
                    "old": quoted(known[0].title),
                    "new": quoted(new.title),
                }

    def compare_with_stored(
        self, repository: Repository | str | None, rows: Sequence[tuple[Path, Record]]
    ) -> None:
        live = (row for row in rows if not row[1].get("is_withdrawn"))
        for target, own in grouped((destination(repository, row[1]), row) for row in live).items():
            if isinstance(target, str):
                held = LearningObject.objects.filter(repository__name=target)
            else:
                held = LearningObject.objects.filter(repository=target)
            held = held.filter(identifier__in=[record["identifier"] for _file, record in own])
            columns = ("identifier", "overridden", *Summary._fields)
            stored: dict[str, Any] = {obj["identifier"]: obj for obj in held.values(*columns)}
            for file, record in own:
                if obj := stored.get(record["identifier"]):
                    as_in_source = Summary.of(obj | obj["overridden"])
                    self.compare(file, record, Summary.of(obj), as_in_source)
                else:
                    self._by_file[file].new += 1

    def check(self) -> None:
        """Raises ClashError if the ids that match plainly hold other things."""
        for tally in (*self._by_file.values(), self._overall):
            if tally.is_clash and tally.example:
                problem = _(
                    "Nothing was imported, since other resources in the same repository already "
                    "have %(count)d of its ids. For example, %(id)s is %(old)s, but in "
                    "%(file)s it is %(new)s. A separate catalogue needs another repository."
                )
                raise ClashError(problem % {"count": tally.unlike, **tally.example})
