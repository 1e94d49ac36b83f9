"""Many answers are built as plain dictionaries, for speed. Each must match its serializer."""

from dataclasses import asdict
from uuid import uuid4

import pytest
from django.db import transaction
from jsonschema import ValidationError

from portal.accounts.tokens import issue_service_token
from portal.activity.bookmarks import bookmark
from portal.activity.dismissals import dismiss
from portal.api import serializers
from portal.assessment.models import Quiz
from portal.assessment.questions import version_of
from portal.catalogue.models import Repository
from portal.courses.models import Course
from portal.curation.federation.harvest import Cursor
from portal.curation.models import Run
from portal.profiles.questionnaire import STATEMENTS
from tests.api_answers import CheckingClient, described_answers, described_as
from tests.builders import add_object, api_client, opens, rebuild, rule
from tests.portal.activity.test_xapi import statement
from tests.portal.test_access import TABLE, people_and_ids  # noqa: F401

pytestmark = pytest.mark.one_database


def test_every_described_answer_is_given_with_exactly_its_fields(people_and_ids):  # noqa: F811
    people, ids = people_and_ids
    student, course = people["student"], Course.objects.get(pk=ids["course"])
    lines = [add_object(f"Line {n}", "Maths", requires=[f"Line {n - 1}"]) for n in range(12)]
    opens(student, lines[0], progress=0.5)
    bookmark(student, lines[1])
    dismiss(student, lines[2], "known")
    rule(course, "pin", lines[3], note="Start here")
    rebuild()
    calls = [(method, url, data) for method, url, data, _due in TABLE if "/api/v1/" in url]
    calls += writes(student, course, Quiz.objects.get(), lines[4])
    service = CheckingClient(
        headers={"Authorization": f"Bearer {issue_service_token(None, 'LMS')}"}
    )
    clients = [*(api_client(people[role]) for role in ("student", "teacher", "admin")), service]
    given = set()
    for client in clients:
        for method, url, data in calls:
            with transaction.atomic():
                given.add(
                    described_as(
                        getattr(client, method)(
                            url.format(**ids), data, content_type="application/json"
                        )
                    )
                )
                transaction.set_rollback(True)
    assert described_answers().keys() - given == set()


def writes(student, course, quiz, obj):
    """Calls that succeed, where the access table has none or one that is refused."""
    student.set_password("a long phrase")
    student.save()
    Repository.objects.update(url="https://oai.test/")
    halted = Run.objects.create(repository=obj.repository, state=Run.State.HELD)
    cursor = Cursor(["https://oai.test/", "", ""], is_full=True, began="2020-01-01T00:00:00+00:00")
    Run.objects.update(cursor=asdict(cursor))
    begun = api_client(student).post("/api/v1/explorations/", {}, "application/json").json()
    attempt = {"version": version_of(quiz.questions), "chosen": [[1], [0]]}
    event = {"id": str(uuid4()), "object": obj.pk, "time": "2026-03-25T14:30:00Z"}
    posts = {
        "sign-in/": {"username": "student", "password": "a long phrase"},
        "me/password/": {"password": "a long phrase", "new_password": "another long phrase"},
        "events/": [event, {}],
        "enrolments/": {"code": course.code},
        "quizzes/{quiz}/attempts/": attempt,
        "goals/": {"object": obj.pk},
        "explorations/": {},
        f"explorations/{begun['id']}/ratings/": {"ratings": {begun["paths"][0]["id"]: 5}},
        "courses/{course}/decisions/": {"verdict": "approve", "objects": [obj.pk]},
        "repositories/": {"name": "Another"},
        "repositories/{repository}/harvests/": {},
        f"harvests/{halted.pk}/confirmation/": {},
        "xapi/statements": [statement("completed")],
    }
    answers = {"answers": [1] * len(STATEMENTS)}
    return [
        *(("post", f"/api/v1/{path}", data) for path, data in posts.items()),
        ("get", "/api/v1/explorations/", None),
        ("put", "/api/v1/me/questionnaire/", answers),
    ]


def test_a_field_that_its_serializer_lacks_is_noticed(student, monkeypatch):
    add_object("Sets")
    summary = serializers.object_summary
    monkeypatch.setattr("portal.api.objects.object_summary", lambda obj: summary(obj) | {"odd": 1})
    with pytest.raises(ValidationError, match="odd"):
        api_client(student).get("/api/v1/objects/")
