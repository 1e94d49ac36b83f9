"""Runs the web server, a worker and the scheduler as one unit."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from types import TracebackType
from typing import Self

from django.conf import settings

from portal.core.broker import LONG_QUEUE, QUICK_QUEUE
from portal.core.errors import UserError

MOST_PROCESSES = 4
GRACE_SECONDS = 5
POLL_SECONDS = 0.1
TETHER = """
trap '' HUP INT TERM
exec 3<&0
(read _ <&3; kill -KILL 0) &
trap - HUP INT TERM
exec "$@" </dev/null 3<&-
"""
"""Runs a command, and kills its whole process group once standard input closes.

So nothing is left holding the port or a job, even if its parent, or this process, is killed. The
part that waits ignores the signals that a supervisor sends to every process.
"""
ANY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def process_count() -> int:
    return min(os.cpu_count() or 1, MOST_PROCESSES)


def web_command(host: str, port: int) -> list[str]:
    return [
        *("granian", "portal.asgi:application", "--interface", "asginl", "--no-ws"),
        *("--host", host, "--port", str(port), "--workers", str(max(process_count(), 2))),
        *("--respawn-failed-workers", "--log-level", "error"),
        *("--workers-kill-timeout", str(GRACE_SECONDS - 2)),
    ]


class Server:
    """Starts them on entry, and stops them on exit, SIGTERM or Ctrl-C."""

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = _free_address(host, port)
        self.local_host = ANY_ADDRESS.get(self.host, self.host)
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.stopping = False

    @property
    def address(self) -> str:
        host = f"[{self.local_host}]" if ":" in self.local_host else self.local_host
        return f"http://{host}:{self.port}/"

    def __enter__(self) -> Self:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, lambda *_: setattr(self, "stopping", True))
        # The processes already fill the cores, and BLAS threads would only fight over them.
        self.environment = {
            "OPENBLAS_NUM_THREADS": "1",
            **os.environ,
            "ERGO_HOME": str(settings.ERGO_HOME),
        }
        if self.host != "127.0.0.1" and not settings.ERGO_URL:
            self.environment.setdefault("ERGO_ALLOWED_HOSTS", "*")
        for name in self._commands():
            self._start(name)
        return self

    def _start(self, name: str) -> None:
        self.processes[name] = subprocess.Popen(
            ["sh", "-c", TETHER, "sh", sys.executable, "-m", *self._commands()[name]],
            cwd=settings.PACKAGE.parent,
            env=self.environment,
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            start_new_session=True,
        )

    def __exit__(
        self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None
    ) -> None:
        for process in self.processes.values():
            process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for process in self.processes.values():
            # A job that is cut short is taken up again at the next start.
            with suppress(subprocess.TimeoutExpired):
                process.wait(max(deadline - time.monotonic(), 0))
            _kill_group(process)

    def _commands(self) -> dict[str, list[str]]:
        count = str(max(process_count(), 2))
        celery = ["celery", "--quiet", "--app", "agents"]
        return {
            "web server": web_command(self.host, self.port),
            "worker": [
                *(*celery, "worker", "--queues", f"{QUICK_QUEUE},{LONG_QUEUE}"),
                *("--concurrency", count, "--without-gossip", "--without-mingle"),
                "--without-heartbeat",
            ],
            "scheduler": [*celery, "beat"],
        }

    def is_answering(self) -> bool:
        connection = HTTPConnection(self.local_host, self.port, timeout=5)
        try:
            connection.request("GET", "/healthz", headers={"Host": "localhost"})
            return connection.getresponse().status == 200
        except (OSError, HTTPException):
            return False
        finally:
            connection.close()

    def run_until(self, condition: Callable[[], bool] = lambda: False) -> bool:
        """False if told to stop first. A killed process starts again, and a failed one raises."""
        while not self.stopping:
            for name, process in self.processes.items():
                if (status := process.poll()) is None or self.stopping:
                    continue
                if status > 0:
                    raise UserError(f"The {name} stopped, with status {status}.")
                print(f"The {name} was stopped, and starts again.", file=sys.stderr)
                _kill_group(process)
                self._start(name)
            if condition():
                return True
            time.sleep(POLL_SECONDS)
        return False


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    """Kills a process and all that it started, without relying on its tether."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
    with suppress(subprocess.TimeoutExpired):
        process.communicate(timeout=1)


def _free_address(host: str, port: int) -> tuple[str, int]:
    """The web server shares ports, so it would not notice another Ergo on the same one."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        with socket.create_server((host, port), family=family) as probe:
            address, port = probe.getsockname()[:2]
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UserError(f"Cannot listen on {host}, port {port}: {cause}.") from None
    return address, port
