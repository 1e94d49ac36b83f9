"""How a rebuild's jobs hand arrays to one another."""

from typing import TypeVar

from portal.core.models import Job
from portal.recommendations.storage import read_arrays, write_arrays

Table = TypeVar("Table")


def keep(job: Job, table: object, *, is_draft: bool = True) -> None:
    """Stores the table, and notes where in the job's result, under the name of its class."""
    folder = write_arrays(job.parent_id or job.pk, table, is_draft=is_draft)
    job.result[type(table).__name__] = folder


def fetch(job: Job, kind: type[Table]) -> Table:
    """The one table of this kind that the rebuild, or one of its jobs, has kept."""
    (table,) = fetch_all(job, kind)
    return table


def fetch_all(job: Job, kind: type[Table]) -> list[Table]:
    return [read_arrays(kind, folder) for folder in folders(job, kind)]


def folders(job: Job, kind: type) -> list[str]:
    rebuild = job.parent or job
    results = [rebuild.result, *rebuild.children.order_by("pk").values_list("result", flat=True)]
    return [result[kind.__name__] for result in results if kind.__name__ in result]


def shards(name: str, count: int, size: int) -> list[Job]:
    """Jobs that share out `count` items."""
    return [
        Job(name=name, arguments={"start": start, "stop": min(start + size, count)})
        for start in range(0, count, size)
    ]


def share_of(job: Job) -> range:
    return range(job.arguments["start"], job.arguments["stop"])
