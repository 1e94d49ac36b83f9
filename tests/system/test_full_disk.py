"""A real disk, small enough to fill: a tmpfs, in a mount namespace of the test's own."""

import subprocess
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import pytest

from tests.environment import need
from tests.files import wav
from tests.system.faults import free_port, reported
from tests.system.installation import Installation, eventually

UNSHARE = ["unshare", "--map-root-user", "--mount"]


class Disk:
    def __init__(self, folder, holder):
        self.folder, self.filler = folder, Path(f"/proc/{holder.pid}/root{folder}/filler")
        self.within = ["nsenter", f"-t{holder.pid}", "-U", "-m", "-w", "--preserve-credentials"]

    @contextmanager
    def full(self):
        with suppress(OSError), self.filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))
        yield
        self.filler.unlink()


@pytest.fixture
def disk(tmp_path):
    need(subprocess.run([*UNSHARE, "true"]).returncode == 0, "Linux's user namespaces")
    (folder := tmp_path / "disk").mkdir()
    mount = [*UNSHARE, "sh", "-c", "mount -t tmpfs -o size=100m tmpfs disk && echo && cat"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(mount, cwd=tmp_path, **pipes) as holder:
        assert holder.stdout.readline()
        yield Disk(folder, holder)


@pytest.fixture
def postgresql(disk, tmp_path):
    """Its log of writes is on another disk, as PostgreSQL's manual advises."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
    need(programs, "PostgreSQL's programs")
    unprivileged, data = [*disk.within, "unshare", "--map-user=1"], disk.folder / "db"
    options = ["--no-sync", "-Uergo", "-Atrust", "-EUTF8", f"--waldir={tmp_path / 'wal'}"]
    subprocess.run([*unprivileged, programs / "initdb", *options, data], check=True)
    port = str(free_port())
    command = [programs / "postgres", "-D", data, "-h127.0.0.1", "-p", port, "-k", tmp_path]
    with subprocess.Popen([*unprivileged, *command]) as server:
        ready = [programs / "pg_isready", "-q", "-h127.0.0.1", "-p", port, "-Uergo", "-dpostgres"]
        eventually(lambda: subprocess.run(ready).returncode == 0)
        yield f"postgresql://ergo@127.0.0.1:{port}/postgres"
        server.terminate()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_full_disk_is_named_and_corrupts_nothing(disk, tmp_path, database, request):
    url = request.getfixturevalue(database) if database == "postgresql" else ""
    installation = Installation(tmp_path, ERGO_HOME=str(disk.folder / "home"), DATABASE_URL=url)
    installation.program[:0] = disk.within
    installation.fill()
    installation.output("rebuild")
    token, session = installation.add_teacher()
    times = (f"2026-03-01T10:00:00.{number:03}Z" for number in range(900))
    batch = [{"id": str(uuid4()), "object": 3, "time": time} for time in times]
    recording = {"file": ("hum.wav", wav(10))}
    with installation.serving("serve") as server, server.client(token, session) as client:
        assert client.get("/api/v1/me/").status_code == 200
        with disk.full():
            refusal = client.post("/api/v1/events/", json=batch)
            assert (refusal.status_code, refusal.json()["errors"][0]["code"]) == (507, "disk_full")
            refusal = client.post("/manage/resources/new/", files=recording)
            assert (refusal.status_code, "disk is full" in refusal.text) == (507, True)
            assert client.get("/api/v1/objects/").status_code == 200
            for command in (["rebuild", "--full"], ["backup", disk.folder / "all.zip"]):
                failure = installation.run(*command)
                assert failure.returncode == 1
                assert "full" in failure.stderr.splitlines()[-1] or "space" in failure.stderr
        assert reported(installation) == {}
        assert client.post("/api/v1/events/", json=batch).status_code == 200
        assert client.post("/manage/resources/new/", files=recording).status_code == 302
        assert server.process.poll() is None
    assert reported(installation) == Counter(event["id"] for event in batch)
    assert "4 objects" in installation.output("rebuild")
    assert "\ny,1,b," in installation.output("recommend", "--all")
