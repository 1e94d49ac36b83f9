"""Every URL against every role. A new URL fails here until it has a row."""

from collections import defaultdict

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from portal.accounts.models import Role
from portal.accounts.people import create_person
from portal.accounts.tokens import issue_token
from portal.curation.models import Run
from tests.campus import add_course, add_object, browser_of, rebuild, set_profile, subject

ROLES = ("anonymous", "outsider", "student", "colleague", "teacher", "admin")
LOGIN = "login"
ANYONE = (200,) * 6
SIGNED_IN = (LOGIN, 200, 200, 200, 200, 200)
REDIRECTED = (LOGIN, 302, 302, 302, 302, 302)
TEACHERS = (LOGIN, 404, 404, 200, 200, 200)
MEMBERS = (LOGIN, 404, 200, 404, 200, 200)
ADMINS = (LOGIN, 404, 404, 404, 404, 200)
OWNER = (LOGIN, 404, 404, 404, 200, 200)
WITH_TOKEN = (401, 200, 200, 200, 200, 200)

TABLE = [
    ("get", "/", None, SIGNED_IN),
    ("get", "/healthz", None, ANYONE),
    ("get", "/accounts/login/", None, ANYONE),
    ("post", "/accounts/logout/", {}, (LOGIN,) * 6),
    ("get", "/accounts/password/", None, SIGNED_IN),
    ("get", "/profile/", None, SIGNED_IN),
    ("post", "/profile/", {}, REDIRECTED),
    ("get", "/library/", None, SIGNED_IN),
    ("get", "/library/?q=secret", None, SIGNED_IN),
    ("get", "/library/?subject={private_subject}", None, SIGNED_IN),
    ("get", "/api/v1/objects/?q=secret", None, WITH_TOKEN),
    ("get", "/api/v1/objects/?subject={subject}", None, WITH_TOKEN),
    ("get", "/manage/repositories/", None, ADMINS),
    ("post", "/manage/repositories/new/", {"name": ""}, ADMINS),
    ("get", "/manage/repositories/{repository}/", None, ADMINS),
    ("get", "/manage/repositories/{repository}/edit/", None, ADMINS),
    ("get", "/manage/repositories/{repository}/switch/", None, ADMINS),
    ("get", "/manage/repositories/runs/{run}/", None, ADMINS),
    ("post", "/manage/repositories/runs/{run}/confirm/", {}, (*ADMINS[:5], 302)),
    ("get", "/manage/health/", None, ADMINS),
    ("get", "/manage/subjects/", None, ADMINS),
    ("get", "/manage/subjects/{subject}/", None, ADMINS),
    ("get", "/manage/complete-subject/?subject=sec", None, TEACHERS),
    ("get", "/manage/resources/", None, TEACHERS),
    ("get", "/manage/resources/new/", None, TEACHERS),
    ("get", "/manage/resources/{object}/", None, ADMINS),
    ("get", "/manage/resources/{private}/", None, OWNER),
    ("post", "/manage/resources/undo/{change}/", {}, (LOGIN, 404, 404, 404, 302, 404)),
    ("get", "/manage/suggestions/", None, TEACHERS),
    ("post", "/manage/suggestions/{guess}/", {"answer": "reject"}, (*OWNER[:4], 302, 302)),
    ("get", "/objects/{object}/", None, SIGNED_IN),
    ("get", "/objects/{private}/", None, TEACHERS),
    ("get", "/objects/{object}/why/", None, SIGNED_IN),
    ("get", "/objects/{private}/why/", None, TEACHERS),
    ("get", "/objects/{object}/open/", None, REDIRECTED),
    ("get", "/objects/{private}/open/", None, (LOGIN, 404, 404, 302, 302, 302)),
    ("post", "/objects/{object}/react/", {"rating": 4}, REDIRECTED),
    ("post", "/objects/{private}/react/", {"rating": 4}, (LOGIN, 404, 404, 302, 302, 302)),
    ("get", "/courses/{course}/", None, MEMBERS),
    ("get", "/courses/{course}/why/{object}/", None, MEMBERS),
    ("get", "/courses/{course}/lessons/{lesson}/", None, MEMBERS),
    ("get", "/manage/rules/", None, ADMINS),
    ("get", "/manage/rules/edit/", None, ADMINS),
    ("post", "/manage/rules/edit/", {"text": "nonsense"}, ADMINS),
    ("post", "/manage/rules/revert/", {"version": 0}, (*ADMINS[:5], 302)),
    ("get", "/manage/accuracy/", None, ADMINS),
    ("post", "/manage/accuracy/", {}, (*ADMINS[:5], 302)),
    ("get", "/api/v1/recommendations/?like={object}", None, WITH_TOKEN),
    ("get", "/api/v1/recommendations/?like={private}", None, (401, *TEACHERS[1:])),
    ("get", "/courses/{course}/queue/", None, (LOGIN, 404, 404, 404, 200, 200)),
    (
        "post",
        "/courses/{course}/queue/{object}/",
        {"decision": "approve"},
        (LOGIN, 404, 404, 404, 302, 302),
    ),
    ("get", "/admin/courses/course/{course}/change/", None, (LOGIN,) * 5 + (200,)),
    ("get", "/admin/accounts/user/add/", None, (LOGIN,) * 5 + (200,)),
    ("get", "/api/v1/schema/", None, ANYONE),
    ("get", "/api/v1/me/", None, WITH_TOKEN),
    ("get", "/api/v1/recommendations/", None, WITH_TOKEN),
    ("get", "/api/v1/recommendations/?course={course}", None, (401, *MEMBERS[1:])),
    ("post", "/api/v1/events/", [], WITH_TOKEN),
]


@pytest.fixture
def scene(student, teacher):
    people = {
        "student": student,
        "teacher": teacher,
        "outsider": create_person("outsider", Role.STUDENT),
        "colleague": create_person("colleague", Role.TEACHER),
        "admin": create_person("admin", Role.ADMIN),
    }
    private = add_object(
        "Secret", "Maths > Secret", url="https://a.test/", visibility="teachers", owner=teacher
    )
    obj = add_object("Sets", "Maths", url="https://a.test/", requires=["Secret"])
    course = add_course(teacher, [student], ["Maths"])
    lesson = course.lessons.create(position=1, title="One")
    lesson.materials.set([obj, private])
    set_profile(student, ["Maths"])
    rebuild()
    ids = {"object": obj.pk, "private": private.pk, "course": course.pk, "lesson": lesson.pk}
    ids |= {
        "repository": obj.repository_id,
        "run": Run.objects.create(repository=obj.repository, state="done").pk,
        "change": teacher.tag_changes.create(
            subject_id=subject("Art"), was_added=True, object_ids=[]
        ).pk,
        "guess": private.suggestions.create(subject_id=subject("Art"), rank=0).pk,
    }
    return people, ids | {"subject": subject("Maths"), "private_subject": subject("Maths > Secret")}


def request_as(person, method, url, data):
    if url.startswith("/api/"):
        client = Client(
            headers={"Authorization": f"Bearer {issue_token(person)}"} if person else {}
        )
        return getattr(client, method)(url, data, content_type="application/json")
    return getattr(browser_of(person) if person else Client(), method)(url, data)


@pytest.mark.parametrize(
    ("method", "url", "data", "expected"), TABLE, ids=[row[1] for row in TABLE]
)
def test_each_role_gets_its_due_and_students_see_nothing_private(
    scene, method, url, data, expected
):
    people, ids = scene
    responses = [request_as(people.get(role), method, url.format(**ids), data) for role in ROLES]
    statuses = (LOGIN if "/login/" in r.get("Location", "") else r.status_code for r in responses)
    assert tuple(statuses) == expected
    assert not any("Secret" in response.text for response in responses[:3])


def test_the_table_misses_no_url():
    def names(patterns):
        for pattern in patterns:
            if not isinstance(pattern, URLResolver):
                yield pattern.name
            elif pattern.app_name != "admin":
                yield from names(pattern.url_patterns)

    ones = defaultdict(lambda: 1)
    tested = {resolve(row[1].format_map(ones).partition("?")[0]).url_name for row in TABLE}
    assert set(names(get_resolver().url_patterns)) <= tested
