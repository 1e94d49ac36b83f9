"""Ways to strike at real processes, all of them started here, and to see what they kept."""

import socket
import subprocess
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from uuid import uuid4

import httpx
import psutil

from tests.system.installation import eventually

START = datetime(2026, 2, 1, tzinfo=UTC)
_seconds = count()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Redis:
    """One of the test's own, since it will be killed."""

    def __init__(self):
        self.port = free_port()
        self.start()

    def start(self):
        options = f"--bind 127.0.0.1 --port {self.port} --save".split()
        self.process = subprocess.Popen(["redis-server", *options, ""], stdout=subprocess.DEVNULL)

    def kill(self):
        self.process.kill()
        self.process.wait()


def report(client):
    """Sends one rating until it is acknowledged, as an app does, and returns its id."""
    time_of = (START + timedelta(seconds=next(_seconds))).isoformat()
    event = {"id": str(uuid4()), "object": 3, "time": time_of, "rating": 4}

    def is_acknowledged():
        with suppress(httpx.TransportError):
            answer = client.post("/api/v1/events/", json=[event])
            assert answer.status_code == 200, answer.text
            return answer.json()["results"][0]["status"] != "refused"

    eventually(is_acknowledged)
    return event["id"]


def reported(installation):
    ids = "Event.objects.exclude(uuid=None).values_list('uuid', flat=True)"
    return Counter(installation.value(f"list({ids})"))


def family(server, word=""):
    children = psutil.Process(server.process.pid).children(recursive=True)
    found = []
    for child in children:
        with suppress(psutil.Error):
            if child.name() != "sh" and word in ("", *child.cmdline()):
                found.append(child)
    return found


def kill(process):
    with suppress(psutil.NoSuchProcess):
        process.kill()


def kill_first(server, word):
    """Its own children must then go too."""
    first = min(family(server, word), key=lambda process: process.pid)
    children = first.children()
    kill(first)
    assert not survivors(children)


def survivors(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != "zombie"

    deadline = time.monotonic() + 10
    while any(map(alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    return list(filter(alive, processes))
