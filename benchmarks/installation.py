"""A throwaway Ergo, driven through its commands."""

import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory


@dataclass(frozen=True)
class Installation:
    folder: Path
    database: str = ""

    @property
    def environment(self) -> dict[str, str]:
        return {
            **os.environ,
            "ERGO_HOME": str(self.folder / "home"),
            "DATABASE_URL": self.database,
            "REDIS_URL": "",
        }

    def command(self, *arguments: object) -> list[str]:
        return [str(Path(sys.executable).with_name("ergo")), *map(str, arguments)]

    def run(self, *arguments: object) -> str:
        command = self.command(*arguments)
        finished = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        if finished.returncode:
            sys.exit(finished.stderr)
        return finished.stdout

    def table(self, *arguments: object) -> list[dict[str, str]]:
        return list(csv.DictReader(self.run(*arguments).splitlines()))


@contextmanager
def installation(database: str = "") -> Iterator[Installation]:
    with TemporaryDirectory(prefix="ergo-benchmark-") as folder:
        yield Installation(Path(folder), database)


def on_each_table(module: str, *commands: str) -> None:
    """Runs a benchmark again, without arguments, in a home of each table on the command line."""
    for table in sys.argv[1:]:
        with installation() as ergo:
            ergo.run("import_objects", table)
            for command in commands:
                ergo.run(command)
            print(table, flush=True)
            subprocess.run([sys.executable, "-m", module], env=ergo.environment, check=True)
