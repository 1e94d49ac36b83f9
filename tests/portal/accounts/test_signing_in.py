import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.db import connection
from django.test import Client

from portal.accounts.models import User
from portal.accounts.people import create_person, reset_password
from tests.builders import add_course, api_client, browser_of

PASSWORD, NEW = "correct horse", "battery staple"
JSON = "application/json"


@pytest.fixture
def teacher(teacher):
    teacher.set_password(PASSWORD)
    teacher.save()
    return teacher


@pytest.fixture
def while_hashing(monkeypatch):
    """Calls a function each time that a password is hashed."""

    def arrange(function):
        encode = MD5PasswordHasher.encode
        monkeypatch.setattr(
            MD5PasswordHasher, "encode", lambda *given: (function(), encode(*given))[1]
        )

    return arrange


def sign_in(client, password=PASSWORD, username="teacher"):
    return client.post("/accounts/login/", {"username": username, "password": password})


def guess_ten_times(client):
    for number in range(10):
        assert "Too many" not in sign_in(client, "wrong", ("teacher", "Teacher")[number % 2]).text


def usual_browser():
    sign_in(client := Client())
    client.post("/accounts/logout/")
    return client


def sign_up(way, course, username="ana"):
    fields = {"code": course.code, "name": "Ana", "username": username}
    if way == "api":
        return Client().post("/api/v1/sign-up/", fields | {"password": NEW}, JSON)
    return Client().post("/join/", fields | {"password1": NEW, "password2": NEW})


def change_password(way, person, old=PASSWORD):
    if way == "api":
        fields = {"password": old, "new_password": NEW}
        return api_client(person).post("/api/v1/me/password/", fields, JSON)
    fields = {"old_password": old, "new_password1": NEW, "new_password2": NEW}
    return browser_of(person).post("/accounts/password/", fields)


def test_a_classmates_guesses_do_not_lock_the_usual_browser(teacher):
    usual = usual_browser()
    guess_ten_times(Client())
    assert sign_in(usual).status_code == 302
    assert "Too many wrong passwords. Try again in 5 minutes." in sign_in(Client()).text


def test_a_browser_known_to_someone_else_gets_no_more_guesses(teacher, student):
    (classmate := browser_of(student)).get("/")
    guess_ten_times(Client())
    assert "Too many" in sign_in(classmate).text


def test_a_reset_lifts_the_lockouts_of_every_browser(teacher):
    browsers = [usual_browser(), Client()]
    for browser in browsers:
        guess_ten_times(browser)
        assert "Too many" in sign_in(browser).text
    password = reset_password(None, teacher)
    assert [sign_in(browser, password).status_code for browser in browsers] == [302, 302]


@pytest.mark.parametrize(("way", "status"), [("page", 200), ("api", 429)])
def test_guesses_at_the_old_password_are_limited(teacher, way, status):
    for number in range(10):
        change_password(("page", "api")[number % 2], teacher, "wrong")
    refusal = change_password(way, teacher)
    assert (refusal.status_code, "Too many wrong passwords" in refusal.text) == (status, True)
    assert sign_in(Client()).status_code == 302


@pytest.mark.parametrize("way", ["page", "api"])
def test_no_password_is_hashed_inside_a_transaction(teacher, while_hashing, way):
    course, outside, depths = add_course(teacher, []), len(connection.atomic_blocks), set()
    while_hashing(lambda: depths.add(len(connection.atomic_blocks)))
    assert sign_up(way, course).status_code in (204, 302)
    assert change_password(way, teacher).status_code in (201, 302)
    assert depths == {outside}


@pytest.mark.parametrize("way", ["page", "api"])
def test_a_change_of_password_does_not_undo_a_suspension(teacher, while_hashing, way):
    while_hashing(lambda: User.objects.update(is_active=False))
    change_password(way, teacher)
    assert not User.objects.get().is_active


@pytest.mark.parametrize("rival", ["ana", "Ana"])
@pytest.mark.parametrize(("way", "status"), [("page", 200), ("api", 400)])
def test_the_loser_of_a_race_for_a_username_is_told(teacher, while_hashing, way, status, rival):
    course = add_course(teacher, [])
    while_hashing(lambda: create_person(rival, "student"))
    answer = sign_up(way, course)
    assert (answer.status_code, "already exists" in answer.text) == (status, True)
    assert not course.students.exists()


def test_a_code_makes_five_hundred_accounts_an_hour_from_any_address(teacher):
    course, other = add_course(teacher, []), add_course(teacher, [])
    for number in range(500):
        assert sign_up("api", course, f"s{number}").status_code == 204
    refusal = sign_up("api", course)
    assert refusal.status_code == 429
    assert 0 < int(refusal["Retry-After"]) <= 3600
    assert "Too many accounts" in sign_up("page", course).text
    assert sign_up("page", other).status_code == 302
