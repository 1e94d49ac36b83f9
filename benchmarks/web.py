"""A real web server, on the home that ERGO_HOME names, and timed requests to it."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from agents.server import web_command

Call = tuple[str, dict[str, str]]


def milliseconds(port: int, call: Call) -> float:
    started = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("GET", call[0], headers=call[1])
        answer = connection.getresponse()
        answer.read()
    assert answer.status == 200, (call[0], answer.status)
    return 1000 * (time.perf_counter() - started)


@contextmanager
def web_server() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", *web_command("127.0.0.1", port)]
    with subprocess.Popen(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"}) as process:
        try:
            while process.poll() is None:
                with suppress(OSError):
                    milliseconds(port, ("/accounts/login/", {}))
                    break
                time.sleep(0.2)
            yield port
        finally:
            process.terminate()
