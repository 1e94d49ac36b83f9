"""Fifty clients write, while twenty processes are killed at random."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from uuid import uuid4

import httpx
import pytest

from tests.files import wav
from tests.system.faults import family, kill, report, reported
from tests.system.installation import eventually

STUDENTS, APPROVERS, UPLOADERS = 40, 5, 5
RECORDING = wav(1)


def acknowledged(write):
    """Unlike events, these cannot be sent twice. Each try is marked, and the last one counts."""

    def try_once():
        with suppress(httpx.TransportError):
            write(mark := uuid4().hex)
            return mark

    return eventually(try_once)


def approve(client):
    def pin(mark):
        decision = {"verdict": "pin", "objects": [1], "note": mark}
        assert client.post("/api/v1/courses/1/decisions/", json=decision).status_code == 201

    return acknowledged(pin)


def upload(client):
    def send(mark):
        files = {"file": (f"{mark}.wav", RECORDING)}
        assert client.post("/manage/resources/new/", files=files).status_code == 302

    return acknowledged(send)


@pytest.mark.long
def test_every_acknowledged_write_is_there_exactly_once(installation, redis):
    installation.fill()
    tokens = installation.value(
        f"[issue_token(User.objects.create(username=f's{{n}}'))[1] for n in range({STUDENTS})]",
        "from portal.accounts.tokens import issue_token",
    )
    teacher, is_over, choose = installation.add_teacher(), Event(), random.Random(0).choice
    roles = [(report, [token]) for token in tokens]
    roles += [(approve, teacher)] * APPROVERS + [(upload, teacher)] * UPLOADERS
    sent = {report: [], approve: [], upload: []}
    with installation.serving("serve") as server, ThreadPoolExecutor(len(roles)) as pool:

        def keep_writing(write, credentials):
            with server.client(*credentials) as client:
                while not is_over.wait(0.5):
                    sent[write].append(write(client))

        clients = [pool.submit(keep_writing, *role) for role in roles]
        try:
            for _ in range(20):
                time.sleep(3)
                kill(choose(eventually(lambda: family(server))))
        finally:
            is_over.set()
        for client in clients:
            client.result()
        assert server.process.poll() is None
    print({write.__name__: len(marks) for write, marks in sent.items()})
    assert min(map(len, sent.values())) > 50
    assert reported(installation) == Counter(sent[report])
    notes = Counter(installation.value("[one.note for one in Decision.objects.all()]"))
    assert {notes[mark] for mark in sent[approve]} == {1}
    files = installation.value("list(LearningObject.objects.values_list('title', 'file'))[3:]")
    titles = Counter(title for title, _file in files)
    assert {titles[mark] for mark in sent[upload]} == {1}
    folder = installation.folder / "home/files"
    assert {(folder / file).read_bytes() for _title, file in files if file} == {RECORDING}
