"""A request past a documented limit is refused with its cause, by a server with little memory."""

import io
import resource
from http.client import HTTPConnection
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.files import zipped
from tests.system.installation import Installation

pytestmark = pytest.mark.long

MOST_BYTES = 800_000_000
MOST_SECONDS = 60
ROSTER, IMPORT, UPLOAD = "/courses/1/people/roster/", "/courses/import/", "/manage/resources/new/"
LINK = '<webLink><title>L</title><url href="https://a.test/"/></webLink>'


def cartridge(modules, items):
    item = '<item identifierref="r{0}"><title>T</title></item>'
    resource = '<resource identifier="r{0}" type="imswl_xmlv1p1"><file href="{0}.xml"/></resource>'
    module = f"<item><title>M</title>{''.join(map(item.format, range(items)))}</item>"
    manifest = f"""<manifest><organizations><organization><item>{module * modules}</item>
        </organization></organizations>
        <resources>{"".join(map(resource.format, range(items)))}</resources></manifest>"""
    return zipped({"imsmanifest.xml": manifest} | {f"{n}.xml": LINK for n in range(items)})


def swollen():
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("imsmanifest.xml", "<manifest/>")
        with archive.open("film.mp4", "w", force_zip64=True) as file:
            for _ in range(2001):
                file.write(bytes(1_000_000))
    return content.getvalue()


def file(name, content, field="file"):
    return {"files": {field: (name, content)}}


def roster(count):
    return file("class.csv", "username\n" + "".join(f"s{n}\n" for n in range(count)))


def quiz(questions, answers):
    fields = {"title": "Q", "pass_mark": 50, "form-TOTAL_FORMS": questions, "form-INITIAL_FORMS": 0}
    for number in range(questions):
        fields |= {f"form-{number}-text": "?", f"form-{number}-answers": "* a\n" * answers}
    return {"data": fields}


QUIZ = "/courses/1/edit/1/quizzes/new/"
CASES = {
    "events": ("/api/v1/events/", lambda: {"json": [{}] * 1001}, "1000"),
    "nesting": ("/api/v1/events/", lambda: {"content": "[" * 100_000}, "nested too deeply"),
    "body": ("/api/v1/events/", lambda: {"content": " " * 3_000_000}, "too large"),
    "decisions": (
        "/api/v1/courses/1/decisions/",
        lambda: {"json": {"verdict": "approve", "objects": [1] * 201}},
        "200",
    ),
    "markdown": (UPLOAD, lambda: file("a.md", "x" * 1_000_001), "at most 1 MB"),
    "roster's size": (ROSTER, lambda: file("a.csv", "x" * 10_000_001), "at most 10 MB"),
    "students": (ROSTER, lambda: roster(10_001), "10000 students"),
    "questions": (QUIZ, lambda: quiz(51, 2), "at most 50"),
    "answers": (QUIZ, lambda: quiz(1, 13), "2 to 12 answers"),
    "lessons": (IMPORT, lambda: file("a.imscc", cartridge(501, 1)), "at most 500 lessons"),
    "resources": (IMPORT, lambda: file("a.imscc", cartridge(1, 501)), "at most 500 resources"),
    "items": (IMPORT, lambda: file("a.imscc", cartridge(5, 401)), "2000"),
    "unpacked": (IMPORT, lambda: file("a.imscc", swollen()), "over 2000 MB"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    installation = Installation(tmp_path_factory.mktemp("web-limits"))
    installation.fill()
    teacher = installation.add_teacher()
    with installation.serving("serve", preexec_fn=capped) as server, server.client(*teacher) as own:
        yield own
    kept = "[model.objects.count() for model in (LearningObject, Course, User, Quiz, Decision)]"
    assert installation.value(kept) == [3, 1, 3, 0, 0]


@pytest.mark.parametrize("name", CASES)
def test_a_request_past_a_limit_is_refused(client, name):
    address, content, cause = CASES[name]
    headers = {"Content-Type": "application/json"} if address.startswith("/api/") else {}
    answer = client.post(address, headers=headers, **content())
    assert answer.status_code in (200, 400, 413)
    assert cause in answer.text.replace(",000", "000")


@pytest.mark.parametrize("query", ["limit=101", f"q={'x' * 1001}"], ids=["list", "search"])
def test_a_query_past_a_limit_is_refused(client, query):
    assert client.get(f"/api/v1/recommendations/?{query}").status_code == 400


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(client):
    connection = HTTPConnection(client.base_url.host, client.base_url.port, MOST_SECONDS)
    cookie = f"sessionid={client.cookies.get('sessionid')}"
    connection.request("POST", UPLOAD, headers={"Cookie": cookie, "Content-Length": 10**9 + 1})
    assert connection.getresponse().status == 413
