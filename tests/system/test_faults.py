"""Kills real processes, all of them started here, and checks that nothing acknowledged is lost."""

import json
import random
import shutil
import socket
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import count
from threading import Event
from uuid import uuid4

import httpx
import psutil
import pytest

from tests.system.installation import Installation, eventually

OBJECTS = "id,title\na,Sets\nb,Graphs\nc,Trees\n"
ACTIVITY = "student,object,time\nx,a,2026-01-01\nx,b,2026-01-02\ny,a,2026-01-03\n"
START = datetime(2026, 2, 1, tzinfo=UTC)
_seconds = count()


class Redis:
    """One of the test's own, since it will be killed."""

    def __init__(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.start()

    def start(self):
        options = f"--bind 127.0.0.1 --port {self.port} --save".split()
        self.process = subprocess.Popen(["redis-server", *options, ""], stdout=subprocess.DEVNULL)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def redis(installation, table):
    installation.output("import_objects", table(OBJECTS))
    installation.output("import_activity", table(ACTIVITY))
    if not installation.environment["REDIS_URL"]:
        yield None
        return
    redis = Redis()
    installation.environment["REDIS_URL"] = f"redis://127.0.0.1:{redis.port}"
    yield redis
    redis.kill()


def asked(installation, expression):
    return json.loads(installation.output("shell", "-v0", "-c", f"import json; {expression}"))


@contextmanager
def client_of(server, token):
    headers = {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=server.address, headers=headers, timeout=40) as client:
        yield client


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
    return Counter(asked(installation, f"print(json.dumps(list({ids}), default=str))"))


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


@pytest.mark.long
def test_the_portal_serves_and_catches_up_whatever_is_killed(installation, redis):
    token, snapshots = installation.output("create_token", "y"), installation.folder / "home/files"
    with installation.serving("serve") as server, client_of(server, token) as client:

        def health():
            with suppress(httpx.TransportError):
                return client.get("/healthz").json()
            return {}

        eventually(lambda: health()["snapshot_age"] is not None)
        sent = [report(client)]

        if redis:
            redis.kill()
            assert health()["broker"] == "down"
        for file in snapshots.glob("snapshots/*/*/arrays"):
            file.write_bytes(b"damaged")
        kill_first(server, "granian")
        sent.append(report(client))
        assert client.get("/api/v1/home/").status_code == 200

        # A process that dies in a rebuild leaves its job running, with a lease soon to end.
        abandon = (
            "from portal.core.jobs import *; import os; Job.objects.filter(pk=enqueue(REBUILD).pk)"
            ".update(state='running', attempts=1, due_at=timezone.now() + timedelta(seconds=2)); "
            "os.kill(os.getpid(), 9)"
        )
        assert installation.run("shell", "-v0", "-c", abandon).returncode == -9
        kill_first(server, "worker")
        if redis:
            redis.start()
        eventually(lambda: client.get("/api/v1/recommendations/").json()["results"])
        assert list(health().values())[:3] == ["ok"] * 3

        sent.append(report(client))
        everyone = family(server)
        server.process.kill()
        assert not survivors(everyone)
    assert reported(installation) == Counter(sent)


@pytest.mark.long
def test_a_job_killed_midway_is_taken_up_within_a_minute(installation, redis):
    hang = (
        "from portal.core.jobs import *; from portal.core.runner import run_job; import os; "
        "run_job(enqueue(REBUILD).pk, {REBUILD: [lambda job: os.kill(os.getpid(), 9)]})"
    )
    assert installation.run("shell", "-v0", "-c", hang).returncode == -9
    killed_at, state = time.monotonic(), "print(json.dumps(Job.objects.earliest('pk').state))"
    with installation.serving("serve"):
        eventually(lambda: asked(installation, state) == "done")
    assert time.monotonic() - killed_at < 60


@pytest.mark.long
def test_fifty_clients_and_twenty_kills_lose_and_repeat_nothing(installation, redis):
    issue = (
        "from portal.accounts.tokens import issue_token; print(json.dumps([issue_token("
        "User.objects.create(username=f's{n}'))[1] for n in range(50)]))"
    )
    tokens, is_over, choose = asked(installation, issue), Event(), random.Random(0).choice
    with installation.serving("serve") as server, ThreadPoolExecutor(len(tokens)) as pool:

        def keep_reporting(token):
            with client_of(server, token) as client:
                return [report(client) for _ in iter(lambda: is_over.wait(0.5), True)]

        clients = [pool.submit(keep_reporting, token) for token in tokens]
        try:
            for _ in range(20):
                time.sleep(3)
                kill(choose(eventually(lambda: family(server))))
        finally:
            is_over.set()
        sent = [uuid for client in clients for uuid in client.result()]
        assert server.process.poll() is None
    print(f"{len(sent)} writes were acknowledged")
    assert len(sent) > 500
    assert reported(installation) == Counter(sent)


def test_a_backup_of_the_serving_demo_restores_whole(demo, installation, tmp_path):
    """On the other stack, this is the move from SQLite to PostgreSQL."""
    archive, again = tmp_path / "demo.zip", tmp_path / "again.zip"
    source = Installation(demo.folder)
    source.output("backup", archive)
    assert "has data" in source.run("restore", archive).stderr
    installation.output("restore", archive)
    installation.output("backup", again)

    def contents(path):
        shutil.unpack_archive(path, folder := path.with_suffix(""))
        files = (file for file in folder.rglob("*") if file.is_file())
        changed = ("core.job", "catalogue.word", "curation.run")
        return {
            file.relative_to(folder): list(map(json.loads, file.read_text().splitlines()))
            if file.suffix == ".jsonl"
            else file.read_bytes()
            for file in files
            if file.stem not in changed
        }

    assert contents(again) == contents(archive)
    installation.output("create_user", "after-restoring")
    found = "from portal.catalogue.index import holding; print(len(holding('title', ['abacus'])))"
    assert asked(installation, found) == 1


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    installation = Installation(tmp_path, ERGO_URL="https://ergo.test")
    assert "no issues" in installation.output("check", "--deploy", "--fail-level", "WARNING")
