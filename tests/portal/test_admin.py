import pytest

from portal.accounts.models import User
from portal.courses.models import Course
from tests.campus import api_client, browser_of, ergo


@pytest.fixture
def admin(db):
    ergo("createsuperuser", "--noinput", "--username", "admin")
    return User.objects.get(username="admin")


def test_a_new_password_ends_a_persons_tokens(admin, student):
    client = api_client(student)
    form = dict.fromkeys(("password1", "password2"), "a long phrase") | {"usable_password": "true"}
    browser_of(admin).post(f"/admin/accounts/user/{student.pk}/password/", form)
    assert client.get("/api/v1/me/").status_code == 401


def test_admins_cannot_remove_themselves(admin):
    client = browser_of(admin)
    client.post(f"/admin/accounts/user/{admin.pk}/delete/", {"post": "yes"})
    form = {"username": "renamed", "role": "student"}
    client.post(f"/admin/accounts/user/{admin.pk}/change/", form)
    assert User.objects.get(username="renamed").is_admin


def test_only_a_teacher_can_teach_a_course(admin, student, teacher):
    for person in (student, teacher):
        form = {"title": "Sets", "teachers": [person.pk]}
        form |= {"lessons-TOTAL_FORMS": 0, "lessons-INITIAL_FORMS": 0}
        browser_of(admin).post("/admin/courses/course/add/", form)
    assert Course.objects.get().teachers.get() == teacher
