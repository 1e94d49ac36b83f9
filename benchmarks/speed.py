"""Imports, the rebuild beside implicit's ALS, and an argued list beside a bare DRF view.

python -m benchmarks.speed FOLDER… [--database URL]

Each folder holds `objects.csv` and `activity.csv`, with ISO times. A database must be empty, and
serves one folder. Pages are compared with the first folder's.
"""

import csv
import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

import numpy as np
import psutil
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from benchmarks.installation import Installation, installation


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def read_matrix(path: Path) -> csr_matrix:
    students: dict[str, int] = {}
    objects: dict[str, int] = {}
    with path.open(encoding="utf-8", newline="") as file:
        cells = [
            (
                students.setdefault(row["student"], len(students)),
                objects.setdefault(row["object"], len(objects)),
            )
            for row in csv.DictReader(file)
        ]
    return csr_matrix((np.ones(len(cells), np.float32), tuple(np.array(cells).T)))


def fit_and_rank(matrix: csr_matrix) -> None:
    with threadpool_limits(1, "blas"):
        model = AlternatingLeastSquares(factors=64, iterations=15, random_state=0)
        model.fit(matrix, show_progress=False)
        model.recommend(np.arange(matrix.shape[0]), matrix, N=10)


def cost(ergo: Installation, *arguments: object) -> float:
    """Prints a command's time, and the most memory that its processes held between them."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(ergo.command(*arguments), env=ergo.environment, stdout=DEVNULL) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = (process, *process.children())
                held = (one.memory_info() for one in family)
                peak = max(peak, sum(memory.rss - memory.shared for memory in held))
            time.sleep(0.05)
    assert not process.returncode
    taken = time.perf_counter() - started
    print(f"{arguments[0]}: {taken:.1f} s, {peak / 1e6:.0f} MB", flush=True)
    return taken


def split_off_last_day(source: Path, folder: Path) -> tuple[Path, Path]:
    paths = folder / "earlier.csv", folder / "last day.csv"
    heading, *rows = source.read_text().splitlines(keepends=True)
    column = heading.strip().split(",").index("time")
    days = [cells[column][:10] for cells in csv.reader(rows)]
    last = max(days)
    for path, is_last in zip(paths, (False, True), strict=True):
        own = (row for row, day in zip(rows, days, strict=True) if (day == last) == is_last)
        path.write_text("".join((heading, *own)))
    return paths


def measure(folder: Path, database: str) -> dict[str, list[float]]:
    """Returns the times of pages."""
    print(folder.name)
    with installation(database) as ergo:
        earlier, last_day = split_off_last_day(folder / "activity.csv", ergo.folder)
        ergo.run("create_user", "migrated", "--role", "admin")
        cost(ergo, "import_objects", folder / "objects.csv")
        cost(ergo, "import_activity", earlier)
        first = cost(ergo, "rebuild")
        ergo.run("import_activity", last_day)
        second = cost(ergo, "rebuild")
        als = seconds(partial(fit_and_rank, read_matrix(folder / "activity.csv")))
        print(
            f"ALS: {als:.1f} s. Rebuilds: {first / als:.2f} ×, then {second / als:.2f} ×",
            flush=True,
        )
        times = ergo.folder / "pages.json"
        requests = [sys.executable, "-m", "benchmarks.traffic", str(times)]
        subprocess.run(requests, env=ergo.environment, check=True)
        return dict(json.loads(times.read_text()))


def compare_pages(runs: list[dict[str, list[float]]]) -> None:
    print("median and p95 in ms for each folder, and the last median over the first")
    for name in runs[0]:
        figures = [np.percentile(run[name], [50, 95]) for run in runs if name in run]
        cells = "".join(f"{middle:7.0f}{high:5.0f}" for middle, high in figures)
        print(f"{name[:72]:72}{cells}{figures[-1][0] / figures[0][0]:7.1f} ×")


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--database", default="")
    arguments = parser.parse_args()
    compare_pages([measure(folder, arguments.database) for folder in arguments.folders])
