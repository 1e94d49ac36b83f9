"""The subject tree, which is small enough to hold whole."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from hashlib import sha256

from portal.catalogue.formats.fields import write_path
from portal.catalogue.models import Subject, SubjectAlias
from portal.core.grouping import grouped
from portal.core.text import folded, words

_COLOUR = r"(?=[a-fA-F]*\d)[\da-fA-F]{3,8}\b"
HASHTAG = re.compile(rf"(?<![\w&/#])#(?!{_COLOUR})([^\W\d][\w-]{{1,99}})")


def alias_key(name: str) -> str:
    return sha256(name.casefold().encode()).hexdigest()


class SubjectTree:
    def __init__(self, subjects: Iterable[Subject]) -> None:
        self.by_id: dict[int, Subject] = {}
        self._children: dict[int | None, list[Subject]] = defaultdict(list)
        self._named: dict[tuple[int | None, str], Subject] = {}
        for subject in subjects:
            self._add(subject)

    @classmethod
    def load(cls) -> "SubjectTree":
        return cls(Subject.objects.all())

    def _add(self, subject: Subject) -> None:
        self.by_id[subject.pk] = subject
        self._children[subject.parent_id].append(subject)
        for name in subject.names:
            self._named.setdefault((subject.parent_id, name.casefold()), subject)
        self._named[subject.parent_id, subject.name.casefold()] = subject

    @cached_property
    def _aliases(self) -> dict[tuple[int | None, str], int]:
        rows = SubjectAlias.objects.order_by("pk").values_list("parent", "key", "subject")
        return {(parent, key): subject for parent, key, subject in rows}

    @cached_property
    def _concepts(self) -> dict[str, list[int]]:
        """The subjects that came from a taxonomy, by each of their names."""
        ids = set(SubjectAlias.objects.filter(is_concept=True).values_list("subject", flat=True))
        return grouped(
            (name, pk) for pk in ids for name in set(map(str.casefold, self.by_id[pk].names))
        )

    @cached_property
    def by_word(self) -> dict[str, list[int]]:
        named = ((pk, " ".join(subject.names)) for pk, subject in self.by_id.items())
        return grouped((word, pk) for pk, names in named for word in words(names))

    def child_named(self, parent_id: int | None, name: str) -> Subject | None:
        """Finds a child by its name, a label or a synonym, in any letter case."""
        return self._named.get((parent_id, name.casefold()))

    def names_to(self, subject_id: int) -> tuple[str, ...]:
        return tuple(subject.name for subject in self.path(subject_id))

    def written(self, subject_id: int) -> str:
        """Returns a subject's path as people type it, in the active language."""
        return write_path(map(str, self.path(subject_id)))

    def children(self, parent_id: int | None) -> list[Subject]:
        return sorted(self._children.get(parent_id, ()), key=lambda child: str(child).casefold())

    def path(self, subject_id: int | None) -> list[Subject]:
        """Returns the subjects from the root down to this one."""
        path: list[Subject] = []
        while subject_id in self.by_id:
            path.insert(0, self.by_id[subject_id])
            subject_id = path[0].parent_id
        return path

    def above(self, subject_ids: Iterable[int | None]) -> "SubjectTree":
        """Returns the part of the tree that leads to these subjects."""
        return SubjectTree({step for leaf in subject_ids for step in self.path(leaf)})

    def below(self, subject_ids: Iterable[int]) -> list[int]:
        """Returns the ids of these subjects and all their descendants."""
        found = list(subject_ids)
        for subject_id in found:
            found.extend(child.pk for child in self._children.get(subject_id, ()))
        return found

    def find(self, names: Sequence[str]) -> tuple[int | None, int]:
        """Follows a path of names as far as it exists.

        Returns the id of the last subject found, and how many of the names lead to it.
        """
        found: int | None = None
        for depth, name in enumerate(names):
            child = self.child_named(found, name)
            step = child.pk if child else self._aliases.get((found, alias_key(name)))
            if step is None and len(names) == 1 and len(self._concepts[name.casefold()]) == 1:
                step = self._concepts[name.casefold()][0]
            if step is None:
                return found, depth
            found = step
        return found, len(names)

    def ensure(self, names: Sequence[str]) -> int:
        """Returns the id of the subject at the end of a path, and creates any that are missing."""
        found, depth = self.find(names)
        for name in names[depth:]:
            found = self.ensure_child(found, name).pk
        assert found is not None
        return found

    def ensure_child(self, parent_id: int | None, name: str) -> Subject:
        if not self.child_named(parent_id, name):
            self._add(Subject.objects.create(parent_id=parent_id, name=name))
        return self._named[parent_id, name.casefold()]

    def by_hashtag(self) -> dict[str, list[int]]:
        return grouped(
            (name, pk)
            for pk, subject in self.by_id.items()
            for name in set(map(folded, subject.names))
        )
