import json
import socket
from contextlib import suppress

import pytest

from tests.files import wav
from tests.system.installation import Installation
from tests.system.wire import answer_on, begin, chunk, documented_web_command, signed_in

WSGI = "granian portal.wsgi:application --interface wsgi --blocking-threads 4"
IMPATIENT = "from portal import asgi\nasgi.STALL_SECONDS = 1\napplication = asgi.application\n"
LESSON, PROFILE = "/courses/1/edit/1/", "/api/v1/me/profile/"
FORM, JSON = "application/x-www-form-urlencoded", "application/json"
MULTIPART = "multipart/form-data; boundary=B"
CHUNKED = {"Transfer-Encoding": "chunked"}
PART = '--B\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
BODIES = {
    FORM: ("POST", LESSON, b"title=Cut&text=" + b"a" * 1000),
    MULTIPART: (
        *("POST", LESSON),
        f"{PART.format('title', 'Cut')}{PART.format('text', 'a' * 3000)}--B--\r\n".encode(),
    ),
    JSON: ("PATCH", PROFILE, b'{"minutes": 60}' + b" " * 1000),
}


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("bodies"))
    installation.fill()
    return installation, installation.add_teacher()


@pytest.fixture(scope="module", params=["documented", "wsgi"])
def server(request, school):
    command = WSGI if request.param == "wsgi" else documented_web_command()
    with school[0].web_server(command) as running:
        yield running


@pytest.fixture
def client(school, server):
    with server.client(*school[1]) as own:
        yield own


def assert_refused_as_cut(client, connection, hangs_up=True):
    if hangs_up:
        connection.shutdown(socket.SHUT_WR)
    status, text = answer_on(connection)
    assert (status in (400, 411), "nothing was saved" in text) == (True, True)
    assert "Cut" not in client.get(LESSON).text
    assert client.get("/api/v1/me/").json()["profile"]["minutes"] != 60


@pytest.mark.parametrize("kind", BODIES)
def test_nothing_is_saved_of_a_body_shorter_than_it_says(school, server, client, kind):
    method, path, body = BODIES[kind]
    headers = signed_in(*school[1]) | {"Content-Type": kind, "Content-Length": len(body)}
    assert_refused_as_cut(client, begin(server, method, path, headers, body[: len(body) // 10]))


@pytest.mark.parametrize(
    ("kind", "sent"), [(FORM, 100), (MULTIPART, 300), (MULTIPART, 0), (JSON, 13), (JSON, 0)]
)
def test_nothing_is_saved_of_a_chunked_body_that_is_cut(school, server, client, kind, sent):
    method, path, body = BODIES[kind]
    headers = signed_in(*school[1]) | {"Content-Type": kind} | CHUNKED
    start = chunk(body[:sent]) if sent else b""
    assert_refused_as_cut(client, begin(server, method, path, headers, start))


def test_a_multipart_body_without_its_end_is_cut_whatever_length_it_states(school, server, client):
    method, path, body = BODIES[MULTIPART]
    headers = signed_in(*school[1]) | {"Content-Type": MULTIPART, "Content-Length": 300}
    assert_refused_as_cut(client, begin(server, method, path, headers, body[:300]), hangs_up=False)


def test_chunked_json_is_read_whole(school, client):
    def send(method, path, value, **headers):
        body = json.dumps(value).encode()
        pieces = iter([body[:5], body[5:]])
        return client.request(
            method, path, content=pieces, headers={"Content-Type": JSON} | headers
        )

    for minutes in (10, 20):
        assert send("PATCH", PROFILE, {"minutes": minutes}).json()["minutes"] == minutes
    service = school[0].output("create_token", "--service", "lms")
    answer = send("POST", "/api/v1/xapi/statements", [{}, {}], Authorization=f"Bearer {service}")
    assert len(answer.json()) == 2


def test_a_teachers_chunked_upload_is_read_whole(school, client):
    start = b'--B\r\nContent-Disposition: form-data; name="file"; filename="a.wav"\r\n\r\n'
    pieces = iter([start, wav(500), b"\r\n--B--\r\n"])
    client.post("/manage/resources/new/", content=pieces, headers={"Content-Type": MULTIPART})
    size = school[0].value("LearningObject.objects.exclude(file='').latest('pk').file.size")
    assert size == len(wav(500))


def test_a_strangers_chunked_body_is_refused_as_it_passes_the_limit(server):
    connection = begin(server, "POST", "/accounts/login/", {"Content-Type": MULTIPART} | CHUNKED)
    with suppress(ConnectionError):
        connection.sendall(chunk(bytes(2_700_000)))
    assert connection.recv(12) == b"HTTP/1.1 413"
    connection.close()


def test_a_stalled_body_is_given_up(school):
    installation, _teacher = school
    (installation.folder / "impatient.py").write_text(IMPATIENT)
    with installation.web_server("granian impatient:application --interface asginl") as server:
        status, text = answer_on(begin(server, "POST", PROFILE, {"Content-Length": 9}, b"{"))
    assert (status, "nothing was saved" in text) == (408, True)
