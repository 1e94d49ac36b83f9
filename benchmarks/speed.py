"""Imports, the rebuild beside implicit's ALS, and an argued list beside a bare DRF view.

python -m benchmarks.speed FOLDER…

Each folder holds `objects.csv` and `activity.csv`.
"""

import csv
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from implicit.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from benchmarks.installation import installation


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


def measure(folder: Path) -> None:
    with installation() as ergo:
        ergo.run("create_user", "migrated", "--role", "admin")
        for command in (
            ("import_objects", folder / "objects.csv"),
            ("import_activity", folder / "activity.csv"),
            ("export_objects",),
        ):
            print(f"{command[0]}: {seconds(partial(ergo.run, *command)):.1f} s", flush=True)
        rebuild = seconds(partial(ergo.run, "rebuild"))
        als = seconds(partial(fit_and_rank, read_matrix(folder / "activity.csv")))
        print(f"rebuild: {rebuild:.1f} s, {rebuild / als:.1f} × ALS ({als:.1f} s)", flush=True)
        serving = [sys.executable, "-m", "benchmarks.serving"]
        subprocess.run(serving, env=ergo.environment, check=True)


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(argument, flush=True)
        measure(Path(argument))
