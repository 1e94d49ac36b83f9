"""What an app relies on: tokens, limits, cursors, caching and downloads."""

from datetime import timedelta
from hashlib import sha256

import pytest
from django.test import Client
from django.utils import timezone

from portal.accounts.models import Token
from portal.activity.progress import progress_by_object
from portal.curation.adding import describe_upload
from tests.builders import (
    add_course,
    add_object,
    add_student,
    api_client,
    opens,
    rule,
    set_profile,
    work,
)
from tests.files import pdf, upload
from tests.portal.api.test_api import event, send

JSON = "application/json"
PASSWORD = "a long walk home"


def sign_in(person, password=PASSWORD, **declared):
    body = {"username": person.username, "password": password, **declared}
    return Client().post("/api/v1/sign-in/", body, JSON)


def app_of(person, **declared):
    token = sign_in(person, **declared).json()["token"]
    return Client(headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def student(student):
    student.set_password(PASSWORD)
    student.save()
    return student


def pages(client, url, between=lambda: None):
    while url:
        page = client.get(url).json()
        yield page
        url = page["next"]
        between()


def test_one_device_revokes_anothers_token(student):
    phone, tablet = app_of(student, name="Phone"), app_of(student, name="Tablet")
    own, lost = phone.get("/api/v1/tokens/").json()["results"]
    assert (own["name"], lost["name"]) == ("Phone", "Tablet")
    assert phone.delete(f"/api/v1/tokens/{lost['id']}/").status_code == 204
    assert [app.get("/api/v1/me/").status_code for app in (phone, tablet)] == [200, 401]


@pytest.mark.parametrize(("hours_left", "status"), [(1, 200), (-1, 401)])
def test_a_token_expires_unless_it_is_used(student, hours_left, status):
    app = app_of(student)
    Token.objects.update(expires_at=timezone.now() + timedelta(hours=hours_left))
    assert app.get("/api/v1/me/").status_code == status
    assert ((Token.objects.get().expires_at - timezone.now()).days == 89) == (status == 200)


def test_guessing_a_password_stops_that_username_alone(student, teacher):
    assert {sign_in(student, "wrong").status_code for _ in range(10)} == {400}
    refusal = sign_in(student)
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 300
    assert sign_in(teacher, "wrong").status_code == 400


def test_the_rate_is_per_account(student, settings):
    settings.ERGO_API_RATE = (2, 60)
    answers = [api_client(student).get("/api/v1/me/") for _ in range(3)]
    assert [answer.status_code for answer in answers] == [200, 200, 429]
    assert 0 < int(answers[-1]["Retry-After"]) <= 60
    assert api_client(add_student()).get("/api/v1/me/").status_code == 200


@pytest.mark.parametrize(
    ("method", "url"),
    [
        ("get", "nowhere/"),
        ("get", "objects/9/"),
        ("put", "me/"),
        ("post", "events"),
        ("get", "bookmarks/?cursor=x"),
    ],
)
def test_every_error_has_one_shape(student, method, url):
    answer = getattr(api_client(student), method)(f"/api/v1/{url}").json()
    assert answer.keys() == {"type", "errors"}
    assert answer["errors"][0].keys() == {"code", "detail", "attr"}


def test_declared_formats_override_detection_and_a_call_overrides_the_token(student):
    add_object("film", "Maths", format="video/webm", url="https://a.test/film.webm")
    set_profile(student, ["Maths"])
    app = app_of(student, formats="video/mp4")
    held = app.get("/api/v1/home/").json()
    assert (held["for_you"], held["withheld"]) == ([], 1)
    assert len(app.get("/api/v1/home/?formats=webm").json()["for_you"]) == 1


def test_a_search_has_no_gap_or_repeat_while_its_order_changes(student, monkeypatch):
    monkeypatch.setattr("portal.api.objects.RANKED", 4)
    objects = [add_object(f"sets {n}", f"Maths > {n % 3}") for n in range(11)]
    work()
    opened = iter(reversed(objects))
    found = pages(
        api_client(student), "/api/v1/objects/?q=sets&limit=3", lambda: opens(student, next(opened))
    )
    ids = [result["id"] for page in found for result in page["results"]]
    assert sorted(ids) == [obj.pk for obj in objects]


def test_a_list_has_no_gap_or_repeat_while_it_grows_and_shrinks(student):
    objects, app = [add_object(f"o{n}") for n in range(6)], api_client(student)
    for obj in objects[:5]:
        app.put(f"/api/v1/bookmarks/{obj.pk}/")

    def change():
        app.put(f"/api/v1/bookmarks/{objects[5].pk}/")
        app.delete(f"/api/v1/bookmarks/{objects[4].pk}/")

    found = pages(app, "/api/v1/bookmarks/?limit=2", change)
    titles = [result["object"]["title"] for page in found for result in page["results"]]
    assert titles == ["o4", "o3", "o2", "o1", "o0"]


def test_a_copy_follows_additions_edits_withdrawals_and_decisions(student, teacher):
    app, copy, cursor = api_client(student), {}, ""

    def synced():
        nonlocal cursor
        for page in pages(app, f"/api/v1/changes/?limit=2{cursor}"):
            if page["is_fresh_start"]:
                copy.clear()
            copy.update({one["id"]: one["object"] for one in page["results"]})
            cursor = f"&cursor={page['cursor']}"
        return sorted(obj["title"] for obj in copy.values() if obj)

    for name in "abc":
        add_object(name)
    add_object("key", visibility="teachers")
    assert synced() == ["a", "b", "c"]
    assert app.get(f"/api/v1/changes/?{cursor}").json()["results"] == []
    add_object("b", title="b2")
    add_object("c", visibility="teachers")
    last = add_object("d")
    add_object("a", is_withdrawn=True)
    assert synced() == ["b2", "d"]
    rule(add_course(teacher, [student]), "block", last)
    visible = app.get("/api/v1/objects/").json()["results"]
    assert synced() == sorted(obj["title"] for obj in visible)


def test_an_etag_holds_until_the_answer_changes(student):
    obj, app = add_object("sets"), api_client(student)
    url = f"/api/v1/objects/{obj.pk}/"
    asking = {"If-None-Match": app.get(url)["ETag"]}
    assert app.get(url, headers=asking).status_code == 304
    opens(student, obj)
    assert app.get(url, headers=asking).status_code == 200


def test_a_download_resumes_and_matches_its_checksum(student):
    obj, app = (
        add_object("notes", **describe_upload(upload("notes.pdf", pdf(2)))),
        api_client(student),
    )
    download = app.get(f"/api/v1/objects/{obj.pk}/").json()["download"]
    parts = [app.get(download["url"], headers={"Range": f"bytes={r}"}) for r in ("0-99", "100-")]
    assert [part.status_code for part in parts] == [206, 206]
    whole = b"".join(part.getvalue() for part in parts)
    assert (len(whole), sha256(whole).hexdigest()) == (download["size"], download["sha256"])
    assert app.get(download["url"], headers={"Range": "bytes=9999999-"}).status_code == 416


def test_completion_never_goes_backwards(student):
    obj = add_object("sets")
    send(app_of(student), [event(obj, progress=1, time="2026-03-02T10:00:00Z")])
    send(app_of(student), [event(obj, progress=0.2, time=f"2026-03-0{d}T10:00:00Z") for d in "13"])
    assert progress_by_object(student, [obj.pk])[obj.pk].progress == 1


def test_a_teacher_approves_and_undoes(student, teacher):
    obj = add_object("sets", "Maths")
    course, app = add_course(teacher, [student], ["Maths"]), api_client(teacher)
    url = f"/api/v1/courses/{course.pk}"

    def offered():
        answer = api_client(student).get(f"/api/v1/recommendations/?course={course.pk}")
        return len(answer.json()["results"])

    (waiting,) = app.get(f"{url}/queue/").json()["results"]
    assert (waiting["object"]["id"], waiting["reach"], offered()) == (obj.pk, 1, 0)
    made = app.post(f"{url}/decisions/", {"verdict": "approve", "objects": [obj.pk]}, JSON)
    assert offered() == 1
    app.delete(f"{url}/decisions/{made.json()['results'][0]['id']}/")
    assert offered() == 0


def test_a_password_error_names_the_field_that_was_sent(student, teacher):
    def at_fault(url, **body):
        errors = api_client(student).post(f"/api/v1/{url}/", body, JSON).json()["errors"]
        return {error["attr"] for error in errors}

    assert at_fault("me/password", password="wrong", new_password="123") == {
        "password",
        "new_password",
    }
    code = add_course(teacher, []).code
    assert at_fault("sign-up", code=code, name="Ana", username="ana", password="123") == {
        "password"
    }
