"""What a rebuild's jobs hand to one another: a typed state, and tables on the disk."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto
from functools import wraps
from typing import Any, TypeVar

from portal.core.jobs import REBUILD, enqueue, wake
from portal.core.models import Job
from portal.core.runner import Step
from portal.recommendations.code_version import code_version
from portal.recommendations.storage import read_arrays, write_arrays
from recommender.learning.peers import PartitionResults
from recommender.learning.registry import Tables
from recommender.learning.training_data import TrainingData
from recommender.weights import Weights

Table = TypeVar("Table")
FOLDERS = "folders"
"""The key, in a job's result, of the folders of the tables that it stored."""


class Mode(StrEnum):
    CATCH_UP = auto()
    """Little is new, so the last snapshot's tables are kept and only its counts are made again."""
    LEARN = auto()
    LEARN_WITH_HELD_BACK_STEPS = auto()
    """The log is long, so tables are learned once, without the steps that test the weights."""


@dataclass
class RebuildState:
    """What a rebuild has read and decided so far. It is stored in its job's result."""

    code: str
    setting: str
    """A digest of the code, the rules, the catalogue and the lessons."""
    rules: str
    last_event_id: int
    revision: int
    read_at: str
    learned_at: str
    """When the tables were last learned in full. Both times are in ISO 8601."""
    is_full: bool
    """Someone asked for everything to be learned again."""
    mode: Mode = Mode.LEARN
    drift: float = 0.0
    """The share of the events and students that the tables were not learned from."""
    spared: int | None = None
    """The last snapshot, if it holds nothing to be forgotten and so may stay."""
    weights: Weights = field(default_factory=Weights)
    objects: int = 0
    students: int = 0
    events: int = 0

    @classmethod
    def of(cls, job: Job) -> "RebuildState":
        stored = {name: value for name, value in job.result.items() if name != FOLDERS}
        stored["mode"], stored["weights"] = Mode(stored["mode"]), Weights(**stored["weights"])
        return cls(**stored)


@dataclass(frozen=True)
class HeldBackData:
    """What the agents learn from, when steps are held back."""

    data: TrainingData


class Rebuild:
    """A rebuild, as one of its jobs sees it: the rebuild's own job, or an agent's."""

    def __init__(self, job: Job) -> None:
        self.job, self._root = job, job.parent or job
        self.state = RebuildState.of(self._root)

    def state_left_by(self, agent: str) -> RebuildState:
        """Returns the state as an agent changed it. Only the rebuild's own steps pass it on."""
        job = self._root.children.get(name=agent)
        return RebuildState.of(job if "code" in job.result else self._root)

    def store(self, table: object, *, is_draft: bool = True) -> None:
        """Writes a table for the later jobs. Drafts are deleted when the rebuild ends."""
        folder = write_arrays(self._root.pk, table, is_draft=is_draft)
        self.job.result.setdefault(FOLDERS, {})[type(table).__name__] = folder

    def folders(self, kind: type) -> list[str]:
        """Returns the folder of each table of this class that has been stored."""
        agents = self._root.children.order_by("pk").values_list("result", flat=True)
        found = (
            result.get(FOLDERS, {}).get(kind.__name__) for result in (self._root.result, *agents)
        )
        return [folder for folder in found if folder]

    def read(self, kind: type[Table]) -> Table:
        """Returns the one stored table of this class."""
        (table,) = self.read_all(kind)
        return table

    def read_all(self, kind: type[Table]) -> list[Table]:
        return [read_arrays(kind, folder) for folder in self.folders(kind)]

    def tables(self, *given: object) -> Tables:
        """Returns the registry's tables, which are read if stored and otherwise learned."""
        if self.state.mode == Mode.LEARN_WITH_HELD_BACK_STEPS:
            given += (self.read(HeldBackData).data,)
        return Tables(*given, stored=self._stored)

    def _stored(self, kind: type[Any]) -> Any:
        parts = self.read_all(kind)
        return (
            PartitionResults.merged(parts) if kind is PartitionResults else next(iter(parts), None)
        )

    @property
    def share(self) -> range:
        """The items that this job has, of those that `share_out` divided."""
        return range(self.job.arguments["start"], self.job.arguments["stop"])


def rebuild_step(run: Callable[[Rebuild], Sequence[Job] | None]) -> Step:
    """Makes a job's step of a function, and saves the changes that it makes to the state.

    A rebuild that other code began does nothing more, and a new one is queued.
    """

    @wraps(run)
    def step(job: Job) -> Sequence[Job] | None:
        root = job.parent or job
        if root.result.get("code") != code_version():
            if root is job and job.result:
                job.result = {}
                wake([enqueue(REBUILD).pk])
            return None
        rebuild = Rebuild(job)
        children = run(rebuild)
        if rebuild.state != RebuildState.of(root):
            job.result |= asdict(rebuild.state)
        return children

    return step


def share_out(name: str, count: int, size: int) -> list[Job]:
    """Returns jobs that divide `count` items among them, `size` to each."""
    return [
        Job(name=name, arguments={"start": start, "stop": min(start + size, count)})
        for start in range(0, count, size)
    ]
