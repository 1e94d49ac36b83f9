"""The subject tree, which is small enough to hold whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from portal.catalogue.models import Subject


class SubjectTree:
    def __init__(self, subjects: Iterable[Subject]) -> None:
        self.by_id: dict[int, Subject] = {}
        self._children: dict[int | None, dict[str, Subject]] = defaultdict(dict)
        for subject in subjects:
            self._add(subject)

    @classmethod
    def load(cls) -> "SubjectTree":
        return cls(Subject.objects.all())

    def _add(self, subject: Subject) -> None:
        self.by_id[subject.pk] = subject
        self._children[subject.parent_id][subject.name.casefold()] = subject

    def children(self, parent_id: int | None) -> list[Subject]:
        return sorted(self._children[parent_id].values(), key=lambda child: str(child).casefold())

    def path(self, subject_id: int | None) -> list[Subject]:
        """From the root down to the subject."""
        path: list[Subject] = []
        while subject_id in self.by_id:
            path.insert(0, self.by_id[subject_id])
            subject_id = path[0].parent_id
        return path

    def above(self, subject_ids: Iterable[int | None]) -> "SubjectTree":
        """The part of the tree that leads to these subjects."""
        return SubjectTree({step for leaf in subject_ids for step in self.path(leaf)})

    def below(self, subject_ids: Iterable[int]) -> list[int]:
        """These subjects and all their descendants."""
        found = list(subject_ids)
        for subject_id in found:
            found.extend(child.pk for child in self._children[subject_id].values())
        return found

    def ensure(self, names: Sequence[str]) -> int:
        """The id at the end of a path, in any letter case. Creates what is missing."""
        parent_id = None
        for name in names:
            if name.casefold() not in self._children[parent_id]:
                self._add(Subject.objects.create(parent_id=parent_id, name=name))
            parent_id = self._children[parent_id][name.casefold()].pk
        assert parent_id is not None
        return parent_id
