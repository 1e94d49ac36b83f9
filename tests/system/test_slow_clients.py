import re
from contextlib import ExitStack

import psutil
import pytest

from tests.files import wav
from tests.system.installation import Installation, eventually
from tests.system.wire import ROOT, begin, documented_web_command, signed_in

CLIENTS = 60
RECORDING = wav(4000)
"""Far more than the buffers of a connection hold."""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("slow"))
    installation.fill()
    return installation, installation.add_teacher()


def compose_web_command():
    return re.search(r"granian .*\n.*", (ROOT / "compose.yaml").read_text())[0]


@pytest.fixture(params=["ergo serve", "one process", "compose"])
def server(request, school):
    installation, _teacher = school
    commands = {"one process": documented_web_command(), "compose": compose_web_command()}
    command = commands.get(request.param)
    with installation.web_server(command) if command else installation.serving("serve") as running:
        yield running


def web_processes(server):
    first = psutil.Process(server.process.pid)
    return [
        one for one in (first, *first.children(recursive=True)) if "celery" not in one.cmdline()
    ]


def open_files(server):
    return [file.path for process in web_processes(server) for file in process.open_files()]


def test_sixty_slow_readers_and_senders_delay_nobody(school, server):
    installation, teacher = school
    own = signed_in(*teacher)
    with server.client(*teacher) as client, ExitStack() as slow:
        client.post("/manage/resources/new/", files={"file": ("talk.wav", RECORDING)})
        recording = installation.value("LearningObject.objects.exclude(file='').latest('pk').pk")
        files = (f"/objects/{recording}/file/", f"/api/v1/objects/{recording}/file/")
        memory = sum(process.memory_info().rss for process in web_processes(server))
        form = {"Content-Type": "application/x-www-form-urlencoded"} | own
        for number in range(CLIENTS):
            reader = slow.enter_context(begin(server, "GET", files[number % 2], own))
            assert reader.recv(12) == b"HTTP/1.1 200"
            for length in (1000, 100_000_000):
                headers = form | {"Content-Length": length}
                slow.enter_context(begin(server, "POST", "/profile/", headers, b"a="))
        for address in ("/healthz", "/api/v1/recommendations/", "/static/probe.js") * 4:
            assert client.get(address, timeout=30).status_code == 200
        grown = sum(process.memory_info().rss for process in web_processes(server)) - memory
        assert grown < CLIENTS * len(RECORDING) / 5
        assert client.get(files[0]).content == RECORDING
        part = client.get(files[1], headers={"Range": "bytes=1000-999999"})
        assert (part.status_code, part.content) == (206, RECORDING[1000:1_000_000])
    eventually(lambda: not any(path.endswith(".wav") for path in open_files(server)))
