"""Every URL against every role. A new URL fails here until it has a row."""

from collections import defaultdict
from copy import deepcopy

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, resolve

from portal.accounts.models import Role
from portal.accounts.people import create_person
from portal.accounts.tokens import issue_token
from portal.curation.models import Run
from portal.lti.models import Platform
from tests.builders import (
    add_course,
    add_object,
    add_quiz,
    api_client,
    browser_of,
    opens,
    rebuild,
    set_profile,
    subject,
    teach,
)
from tests.files import pdf, stored

ROLES = ("anonymous", "outsider", "student", "colleague", "teacher", "admin")
LOGIN = "login"
ANYONE = (200,) * 6
SIGNED_IN = (LOGIN, 200, 200, 200, 200, 200)
REDIRECTED = (LOGIN, 302, 302, 302, 302, 302)
TEACHERS = (LOGIN, 404, 404, 200, 200, 200)
MEMBERS = (LOGIN, 404, 200, 404, 200, 200)
ADMINS = (LOGIN, 404, 404, 404, 404, 200)
OWNER = (LOGIN, 404, 404, 404, 200, 200)
ITS_TEACHERS = (LOGIN, 404, 404, 404, 200, 200)
ITS_TEACHERS_ACT = (LOGIN, 404, 404, 404, 302, 302)
ADMINS_ACT = (*ADMINS[:5], 302)
TEACHERS_ACT = (LOGIN, 404, 404, 302, 302, 302)
THE_STUDENT = (LOGIN, 404, 200, 404, 404, 404)
NOBODY = (LOGIN, 404, 404, 404, 404, 404)
WITH_TOKEN = (401, 200, 200, 200, 200, 200)


def api(due, success=200):
    return (401, *(success if status == 200 else status for status in due[1:]))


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
    ("post", "/manage/repositories/runs/{run}/confirm/", {}, ADMINS_ACT),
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
    ("get", "/objects/{private}/open/", None, TEACHERS_ACT),
    ("post", "/objects/{object}/react/", {"rating": 4}, REDIRECTED),
    ("post", "/objects/{private}/react/", {"rating": 4}, TEACHERS_ACT),
    ("get", "/courses/{course}/", None, MEMBERS),
    ("get", "/courses/{course}/why/{object}/", None, MEMBERS),
    ("get", "/courses/{course}/lessons/{lesson}/", None, MEMBERS),
    ("get", "/manage/rules/", None, ADMINS),
    ("get", "/manage/rules/edit/", None, ADMINS),
    ("post", "/manage/rules/edit/", {"text": "nonsense"}, ADMINS),
    ("post", "/manage/rules/revert/", {"version": 0}, ADMINS_ACT),
    ("get", "/manage/accuracy/", None, ADMINS),
    ("post", "/manage/accuracy/", {}, ADMINS_ACT),
    ("get", "/api/v1/recommendations/?like={object}", None, WITH_TOKEN),
    ("get", "/api/v1/recommendations/?like={private}", None, api(TEACHERS)),
    ("get", "/join/", None, ANYONE),
    ("get", "/welcome/", None, SIGNED_IN),
    ("get", "/saved/", None, SIGNED_IN),
    ("get", "/profile/style/", None, SIGNED_IN),
    ("get", "/profile/style/questions/", None, SIGNED_IN),
    ("get", "/profile/interests/", None, SIGNED_IN),
    ("post", "/profile/interests/", {"mute": "{private_subject}"}, REDIRECTED),
    ("get", "/profile/history/", None, SIGNED_IN),
    ("get", "/profile/dismissed/", None, SIGNED_IN),
    ("get", "/profile/devices/", None, SIGNED_IN),
    ("get", "/profile/devices/{device}/", None, THE_STUDENT),
    ("post", "/objects/{object}/mark/", {"mark": "save"}, REDIRECTED),
    ("post", "/objects/{private}/mark/", {"mark": "save"}, TEACHERS_ACT),
    ("get", "/objects/{private}/file/", None, TEACHERS),
    ("get", "/objects/{private}/pages/1/", None, TEACHERS),
    ("get", "/objects/{private}/captions/en/", None, TEACHERS),
    (
        "post",
        "/objects/{private}/progress/",
        {"position": 0, "covered": "0" * 100},
        (*TEACHERS[:3], 204, 204, 204),
    ),
    ("get", "/objects/{for_lessons}/", None, (LOGIN, 404, 200, 200, 200, 200)),
    ("post", "/manage/resources/{private}/captions/", {}, ITS_TEACHERS_ACT),
    ("post", "/manage/resources/{private}/reports/", {}, ITS_TEACHERS_ACT),
    ("get", "/courses/{draft}/", None, ITS_TEACHERS),
    ("get", "/courses/{draft}/lessons/{lesson}/", None, NOBODY),
    ("get", "/courses/{course}/quizzes/{quiz}/", None, MEMBERS),
    ("get", "/courses/{course}/quizzes/{quiz}/result/", None, (LOGIN, 404, 302, 404, 302, 302)),
    ("get", "/courses/{draft}/quizzes/{quiz}/", None, NOBODY),
    ("get", "/courses/new/", None, TEACHERS),
    ("get", "/courses/import/", None, TEACHERS),
    ("get", "/courses/{course}/settings/", None, ITS_TEACHERS),
    ("post", "/courses/{course}/settings/change/", {"action": "copy"}, ITS_TEACHERS_ACT),
    ("get", "/courses/{course}/edit/", None, ITS_TEACHERS),
    ("get", "/courses/{course}/edit/{lesson}/?q=sets", None, ITS_TEACHERS),
    ("get", "/courses/{draft}/edit/{lesson}/", None, NOBODY),
    ("post", "/courses/{course}/edit/{lesson}/materials/", {"add": "{object}"}, ITS_TEACHERS_ACT),
    ("get", "/courses/{course}/edit/{lesson}/quizzes/new/", None, ITS_TEACHERS),
    ("get", "/courses/{course}/edit/{lesson}/quizzes/{quiz}/", None, ITS_TEACHERS),
    ("get", "/courses/{course}/people/", None, ITS_TEACHERS),
    ("post", "/courses/{course}/people/students/", {"action": "remove"}, ITS_TEACHERS_ACT),
    ("post", "/courses/{course}/people/membership/", {"code": "new"}, ITS_TEACHERS),
    ("get", "/courses/{course}/people/roster/", None, ITS_TEACHERS),
    ("get", "/courses/{course}/people/{student}/", None, ITS_TEACHERS),
    ("get", "/courses/{draft}/people/{student}/", None, NOBODY),
    ("get", f"/courses/{{course}}/people/{10**25}/", None, NOBODY),
    ("get", "/courses/{course}/people/{outsider}/", None, NOBODY),
    ("get", "/courses/{course}/people/{student}/why/{private}/", None, ITS_TEACHERS),
    ("get", "/courses/{course}/queue/?q=sets", None, ITS_TEACHERS),
    ("get", "/courses/{course}/queue/?student={outsider}", None, NOBODY),
    ("post", "/courses/{course}/queue/decide/", {"verdict": "approve"}, ITS_TEACHERS_ACT),
    ("post", "/courses/{course}/queue/undo/", {}, ITS_TEACHERS_ACT),
    ("get", "/courses/{course}/progress/", None, ITS_TEACHERS),
    ("get", "/courses/{course}/progress/export/", None, ITS_TEACHERS),
    ("get", "/manage/people/", None, ADMINS),
    ("get", "/manage/people/new/", None, ADMINS),
    ("post", "/manage/people/{outsider}/", {"reset": 1}, ADMINS),
    ("get", "/manage/courses/", None, ADMINS),
    ("get", "/manage/settings/", None, ADMINS),
    ("get", "/manage/audit/", None, ADMINS),
    ("get", "/manage/jobs/", None, ADMINS),
    ("post", "/manage/jobs/", {}, ADMINS_ACT),
    ("get", "/manage/groups/", None, ADMINS),
    ("get", "/paths/goals/?q=secret", None, SIGNED_IN),
    ("post", "/paths/goals/", {"object": "{private}"}, TEACHERS_ACT),
    ("post", "/paths/goals/", {"subject": "{private_subject}"}, TEACHERS_ACT),
    ("get", "/paths/goals/{goal}/", None, THE_STUDENT),
    ("get", "/paths/goals/{course_goal}/", None, MEMBERS),
    ("get", "/paths/goals/to/{object}/", None, SIGNED_IN),
    ("get", "/paths/goals/to/{private}/", None, TEACHERS),
    ("get", "/paths/explore/", None, SIGNED_IN),
    ("get", "/paths/explore/around/{object}/", None, SIGNED_IN),
    ("get", "/paths/explore/{exploration}/", None, THE_STUDENT),
    ("post", "/paths/explore/keep/{exploration_path}/", {}, (LOGIN, 404, 302, 404, 404, 404)),
    ("get", "/courses/{course}/goals/", None, ITS_TEACHERS),
    ("get", "/objects/{object}/prerequisites/", None, TEACHERS),
    ("get", "/api/v1/objects/{object}/path/", None, WITH_TOKEN),
    ("get", "/api/v1/objects/{private}/path/", None, api(TEACHERS)),
    ("post", "/api/v1/explorations/", {"start": "{private}"}, (401, 404, 404, 400, 400, 400)),
    ("get", "/api/v1/explorations/{exploration}/", None, api(THE_STUDENT)),
    ("post", "/api/v1/explorations/{exploration}/ratings/", {}, (401, 404, 400, 404, 404, 404)),
    ("get", "/api/v1/schema/", None, ANYONE),
    ("get", "/api/v1/me/", None, WITH_TOKEN),
    ("get", "/api/v1/recommendations/", None, WITH_TOKEN),
    ("get", "/api/v1/recommendations/?course={course}", None, api(MEMBERS)),
    ("post", "/api/v1/events/", [], WITH_TOKEN),
    ("get", "/api/v1/", None, ANYONE),
    ("get", "/api/v1/home/", None, WITH_TOKEN),
    ("get", "/api/v1/subjects/", None, WITH_TOKEN),
    ("get", "/api/v1/changes/", None, WITH_TOKEN),
    ("get", "/api/v1/objects/{object}/", None, WITH_TOKEN),
    ("get", "/api/v1/objects/{private}/", None, api(TEACHERS)),
    ("get", "/api/v1/objects/{private}/why/", None, api(TEACHERS)),
    ("get", "/api/v1/objects/{private}/file/", None, api(TEACHERS)),
    ("get", "/api/v1/objects/{object}/neighbours/", None, WITH_TOKEN),
    ("put", "/api/v1/objects/{private}/position/", {"position": 1}, api(TEACHERS, 204)),
    ("delete", "/api/v1/objects/{private}/rating/", None, api(SIGNED_IN, 204)),
    ("delete", "/api/v1/objects/{private}/finished/", None, api(SIGNED_IN, 204)),
    ("post", "/api/v1/sign-up/", {}, (400,) * 6),
    ("post", "/api/v1/sign-in/", {}, (400,) * 6),
    ("get", "/api/v1/tokens/", None, WITH_TOKEN),
    ("delete", "/api/v1/tokens/{token}/", None, api(THE_STUDENT, 204)),
    ("post", "/api/v1/me/password/", {}, api(SIGNED_IN, 400)),
    ("patch", "/api/v1/me/profile/", {}, WITH_TOKEN),
    ("get", "/api/v1/me/questionnaire/", None, WITH_TOKEN),
    ("get", "/api/v1/me/interests/", None, WITH_TOKEN),
    ("put", "/api/v1/me/muted/{private_subject}/", None, api(TEACHERS, 204)),
    ("get", "/api/v1/me/history/", None, WITH_TOKEN),
    ("delete", "/api/v1/me/history/{object}/", None, api(SIGNED_IN, 204)),
    ("get", "/api/v1/me/devices/", None, WITH_TOKEN),
    ("put", "/api/v1/me/devices/{device}/", {}, api(THE_STUDENT)),
    ("get", "/api/v1/bookmarks/", None, WITH_TOKEN),
    ("put", "/api/v1/bookmarks/{private}/", None, api(TEACHERS, 204)),
    ("get", "/api/v1/dismissals/", None, WITH_TOKEN),
    ("put", "/api/v1/dismissals/{private}/", {"reason": "known"}, api(TEACHERS, 204)),
    ("post", "/api/v1/enrolments/", {"code": "none"}, api(SIGNED_IN, 400)),
    ("get", "/api/v1/courses/", None, WITH_TOKEN),
    ("get", "/api/v1/courses/{course}/", None, api(MEMBERS)),
    ("get", "/api/v1/courses/{draft}/", None, api(ITS_TEACHERS)),
    ("get", "/api/v1/quizzes/{quiz}/", None, api(MEMBERS)),
    ("post", "/api/v1/quizzes/{quiz}/attempts/", {}, api(MEMBERS, 400)),
    ("get", "/api/v1/goals/", None, WITH_TOKEN),
    ("get", "/api/v1/goals/{goal}/", None, api(THE_STUDENT)),
    ("get", "/api/v1/courses/{course}/members/", None, api(ITS_TEACHERS)),
    ("get", "/api/v1/courses/{course}/queue/", None, api(ITS_TEACHERS)),
    ("delete", "/api/v1/courses/{course}/alerts/{object}/", None, api(ITS_TEACHERS, 204)),
    ("get", "/api/v1/courses/{course}/decisions/", None, api(ITS_TEACHERS)),
    ("delete", "/api/v1/courses/{course}/decisions/1/", None, api(ITS_TEACHERS, 204)),
    ("get", "/api/v1/repositories/", None, api(ADMINS)),
    ("patch", "/api/v1/repositories/{repository}/", {}, api(ADMINS)),
    ("get", "/api/v1/repositories/{repository}/harvests/", None, api(ADMINS)),
    ("get", "/api/v1/harvests/{run}/", None, api(ADMINS)),
    ("post", "/api/v1/harvests/{run}/confirmation/", None, api(ADMINS, 400)),
    ("post", "/api/v1/xapi/statements", [], (401,) * 6),
    ("get", "/metrics", None, (404,) * 5 + (200,)),
    ("get", "/profile/data/", None, SIGNED_IN),
    ("get", "/profile/data/download/", None, SIGNED_IN),
    ("get", "/api/v1/me/data/", None, WITH_TOKEN),
    ("post", "/api/v1/me/erasure/", {"username": "teacher"}, api(SIGNED_IN, 400)),
    ("get", "/lti/login/", None, (400,) * 6),
    ("post", "/lti/launch/", {}, (400,) * 6),
    ("get", "/lti/finish/", None, (400,) * 6),
    ("get", "/lti/jwks/", None, ANYONE),
    ("get", "/lti/place/", None, NOBODY),
    ("get", "/manage/connections/", None, ADMINS),
    ("get", "/manage/connections/new/", None, ADMINS),
    ("get", "/manage/connections/{platform}/", None, ADMINS),
]


@pytest.fixture
def people_and_ids(student, teacher):
    people = {
        "student": student,
        "teacher": teacher,
        "outsider": create_person("outsider", Role.STUDENT),
        "colleague": create_person("colleague", Role.TEACHER),
        "admin": create_person("admin", Role.ADMIN),
    }
    private = add_object(
        "Secret", "Maths > Secret", visibility="teachers", owner=teacher, file=stored(pdf(1))
    )
    private.captions.create(language="en", text="WEBVTT")
    for_lessons = add_object("Handout", visibility="lessons")
    obj = add_object("Sets", "Maths", url="https://a.test/", requires=["Secret"])
    classmate = create_person("classmate", Role.STUDENT, "Classmate")
    opens(classmate, private, obj, add_object("Maps", "Maths"), progress=1, rating=5)
    course = add_course(teacher, [student, classmate], ["Maths"])
    lesson = teach(course, obj, private, for_lessons)
    draft = add_course(teacher, [student], state="draft", title="Secret")
    set_profile(student, ["Maths"])
    rebuild()
    ids = {"object": obj.pk, "private": private.pk, "course": course.pk, "lesson": lesson.pk}
    ids |= {
        **{role: person.pk for role, person in people.items()},
        "for_lessons": for_lessons.pk,
        "draft": draft.pk,
        "goal": student.goals.create(object=obj).pk,
        "course_goal": course.goals.create(object=obj).pk,
        "exploration": (exploration := student.explorations.create()).pk,
        "exploration_path": exploration.paths.create(
            generation=1, object_ids=[private.pk, *[obj.pk] * 3], links=[[1, 0]] * 3
        ).pk,
        "quiz": add_quiz(lesson).pk,
        "device": student.devices.create(key="0").pk,
        "token": issue_token(student)[0].pk,
        "platform": Platform.objects.create(issuer="https://lms.test").pk,
        "repository": obj.repository_id,
        "run": Run.objects.create(repository=obj.repository, state="done").pk,
        "change": teacher.tag_changes.create(
            subject_id=subject("Art"), was_added=True, object_ids=[]
        ).pk,
        "guess": private.suggestions.create(subject_id=subject("Art"), rank=0).pk,
    }
    return people, ids | {"subject": subject("Maths"), "private_subject": subject("Maths > Secret")}


def clients_of(person):
    """For pages, and for the API."""
    return (browser_of(person), api_client(person)) if person else (Client(), Client())


def request_with(clients, method, url, data):
    if url.startswith("/api/"):
        return getattr(clients[1], method)(url, data, content_type="application/json")
    cookies = deepcopy(clients[0].cookies)
    answer = getattr(clients[0], method)(url, data)
    clients[0].cookies = cookies
    return answer


def test_each_role_gets_its_due_and_students_see_nothing_private(people_and_ids, subtests):
    people, ids = people_and_ids
    everyone = [clients_of(people.get(role)) for role in ROLES]
    for method, url, data, expected in TABLE:
        if isinstance(data, dict):
            data = {name: str(value).format(**ids) for name, value in data.items()}
        with subtests.test(f"{method} {url}"), transaction.atomic():
            answers = [request_with(own, method, url.format(**ids), data) for own in everyone]
            transaction.set_rollback(True)
            statuses = (
                LOGIN if "/login/" in a.get("Location", "") else a.status_code for a in answers
            )
            assert tuple(statuses) == expected
            bodies = [answer.getvalue() for answer in answers]
            assert not any(b"Secret" in body for body in bodies[:3])
            assert not any(b"classmate" in body.lower() for body in bodies[:4])


def test_the_table_misses_no_url():
    def routes(patterns, prefix=""):
        for pattern in patterns:
            if isinstance(pattern, URLResolver):
                yield from routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")
            else:
                yield f"{prefix}{pattern.pattern}"

    ones = defaultdict(lambda: 1)
    tested = {resolve(row[1].format_map(ones).partition("?")[0]).route for row in TABLE}
    assert set(routes(get_resolver().url_patterns)) == tested
