"""Ergo as its users run it: real processes, with a home and a database of their own."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PATIENCE_SECONDS = 120


class Running(NamedTuple):
    process: subprocess.Popen
    address: str
    passwords: dict
    folder: Path


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


class Installation:
    def __init__(self, folder, **environment):
        self.folder = folder
        self.program = [Path(sys.executable).with_name("ergo")]
        self.environment = os.environ | {"ERGO_HOME": str(folder / "home"), **environment}

    def start(self, *arguments, **streams):
        return subprocess.Popen(
            [*self.program, *arguments],
            cwd=self.folder,
            env=self.environment,
            text=True,
            **({"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams),
        )

    def run(self, *arguments):
        process = self.start(*arguments)
        out, err = process.communicate(timeout=PATIENCE_SECONDS)
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def output(self, *arguments):
        finished = self.run(*arguments)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    @contextmanager
    def serving(self, command):
        log = self.folder / "stdout"
        with log.open("w") as out:
            process = self.start(command, "--port", "0", stdout=out, stderr=None)
        try:
            eventually(lambda: "Ergo is at" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, "the server did not start"
            passwords = dict(re.findall(r"^  (\w+) +(\S+)", log.read_text(), re.MULTILINE))
            yield Running(
                process, re.search(r"http://\S+", log.read_text())[0], passwords, self.folder
            )
        finally:
            process.terminate()
            process.wait(PATIENCE_SECONDS)
