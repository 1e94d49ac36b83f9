"""The one list of learned tables, and how each is learned from the others.

Agents learn these tables in parallel, and tests and evaluation learn them in one process. Whatever
no agent has learned is learned when the snapshot first needs it.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from recommender.arrays import Lists
from recommender.learning.graph import learn_graph
from recommender.learning.peers import (
    PartitionInputs,
    PartitionResults,
    gather_community,
    study_partitions,
)
from recommender.learning.similarity import similar_students
from recommender.learning.training_data import TrainingData
from recommender.learning.usage import learn_usage, recounted
from recommender.snapshot import Snapshot
from recommender.students import Students
from recommender.tables.community import Community
from recommender.tables.content import Content
from recommender.tables.graph import Graph
from recommender.tables.neighbours import Neighbours
from recommender.tables.popular import PopularLists
from recommender.tables.usage import Usage

Table = TypeVar("Table")


@dataclass(frozen=True)
class SimilarStudents:
    neighbours: Neighbours


@dataclass(frozen=True)
class CourseObjects:
    """Each course's objects, in the order of its lessons."""

    lists: Lists


class Tables:
    """Gives a table by its class: one that it was given, else a stored one, else a learned one."""

    def __init__(self, *given: object, stored: Callable[[Any], Any] = lambda kind: None) -> None:
        self._known: dict[type, Any] = {type(table): table for table in given}
        self._stored = stored

    def __getitem__(self, kind: type[Table]) -> Table:
        if kind not in self._known:
            found = self._stored(kind)
            self._known[kind] = LEARNERS[kind](self) if found is None else found
        table: Table = self._known[kind]
        return table


def _assemble(tables: Tables) -> Snapshot:
    data = tables[TrainingData]
    snapshot = Snapshot.of(data.catalogue, tables[Content], tables[Usage], tables[Community])
    return replace(snapshot, graph=tables[Graph], student_ids=data.student_ids)


LEARNERS: dict[type, Callable[[Tables], object]] = {
    Usage: lambda t: learn_usage(t[TrainingData].catalogue, t[TrainingData].students),
    PartitionInputs: lambda t: PartitionInputs.of(
        t[TrainingData].students, t[Content].categories, t[TrainingData].suggestions
    ),
    PartitionResults: lambda t: study_partitions(
        t[PartitionInputs], range(len(t[PartitionInputs].members))
    ),
    SimilarStudents: lambda t: SimilarStudents(
        similar_students(t[TrainingData].catalogue, t[TrainingData].students)
    ),
    Community: lambda t: gather_community(
        t[PartitionInputs], t[PartitionResults], t[SimilarStudents].neighbours
    ),
    Graph: lambda t: learn_graph(
        t[TrainingData].catalogue, t[Content].similar, t[Usage].following, t[CourseObjects].lists
    ),
    Snapshot: _assemble,
}


def learn_snapshot(data: TrainingData, content: Content) -> Snapshot:
    """Learns a snapshot in this process. It leaves out the graph, which ranking does not use."""
    return Tables(data, content, Graph())[Snapshot]


def recounted_snapshot(old: Snapshot, students: Students) -> Snapshot:
    """Returns what was learned, with the counts of a log that is a little longer."""
    usage = recounted(old.usage, students, len(old.catalogue))
    return replace(old, usage=usage, popular=PopularLists.of(old.catalogue, usage.tally))
