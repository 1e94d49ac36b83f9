"""Ergo as its users run it: real processes, with a home and a database of their own."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import httpx

PATIENCE_SECONDS = 120
OBJECTS = "id,title\na,Sets\nb,Graphs\nc,Trees\n"
ACTIVITY = "student,object,time\nx,a,2026-01-01\nx,b,2026-01-02\ny,a,2026-01-03\n"
SCENE = f"""
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from tests.builders import *
teacher = create_person("teacher", "teacher")
course = add_course(teacher, User.objects.filter(role="student"))
teach(course)
"""


class Running(NamedTuple):
    process: subprocess.Popen
    address: str
    passwords: dict
    folder: Path

    def client(self, token="", session=""):
        """For the API, or for pages."""
        secret = "0" * 32
        headers = {"Authorization": f"Bearer {token}", "X-CSRFToken": secret}
        cookies = {"sessionid": session, "csrftoken": secret}
        return httpx.Client(
            base_url=self.address, headers=headers, cookies=cookies, timeout=PATIENCE_SECONDS
        )


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return result


def answers(address, **options):
    with suppress(httpx.TransportError):
        return httpx.get(address, **options).status_code == 200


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

    def value(self, expression, setting=""):
        """Of Python, run in Ergo's shell."""
        code = f"import json\n{setting}\nprint(json.dumps({expression}, default=str))"
        return json.loads(self.output("shell", "-v0", "-c", code))

    def fill(self):
        """Three objects, and two students' three events."""
        for name, rows in (("objects", OBJECTS), ("activity", ACTIVITY)):
            (self.folder / f"{name}.csv").write_text(rows)
            self.output(f"import_{name}", f"{name}.csv")

    def add_teacher(self):
        """With course 1, of every student. Returns a token and a session."""
        return self.value(
            "[issue_token(teacher)[1], browser_of(teacher).session.session_key]", SCENE
        )

    @contextmanager
    def web_server(self, command):
        """Runs a command line of Granian's alone, on a free port."""
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        arguments = [sys.executable, "-m", *command.split(), "--host=127.0.0.1", f"--port={port}"]
        process = subprocess.Popen(
            arguments, cwd=self.folder, env=self.environment, start_new_session=True
        )
        try:
            eventually(lambda: answers(f"http://127.0.0.1:{port}/healthz"))
            yield Running(process, f"http://127.0.0.1:{port}/", {}, self.folder)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    @contextmanager
    def serving(self, command, **options):
        log = self.folder / "stdout"
        with log.open("w") as out:
            process = self.start(command, "--port", "0", stdout=out, stderr=None, **options)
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
