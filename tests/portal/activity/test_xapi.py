import json
from base64 import b64encode
from uuid import uuid4

import pytest
from django.core.management import CommandError
from django.test import Client

from portal.accounts.models import User
from portal.activity.models import Event
from portal.activity.xapi import statements as causes
from portal.activity.xapi.saving import UNKNOWN, take_statements
from tests.builders import add_object, ergo

LINK = "https://a.test/sets"
ACTOR = {"mbox": "mailto:Learner@a.test"}


def statement(verb, about=LINK, **more):
    return {
        "id": str(uuid4()),
        "actor": ACTOR,
        "verb": {"id": f"http://adlnet.gov/expapi/verbs/{verb}"},
        "object": {"id": about},
        "timestamp": "2026-03-01T11:00:00+01:00",
    } | more


def voiding(target):
    return statement("voided", object={"objectType": "StatementRef", "id": target["id"]})


@pytest.fixture(autouse=True)
def _catalogue(db):
    add_object("sets", url=LINK)


@pytest.mark.parametrize(
    ("verb", "result", "progress", "rating"),
    [
        ("launched", {}, None, None),
        ("played", {"extensions": {f"{causes.VIDEO}progress": 0.3}}, 0.3, None),
        ("completed", {}, 1, None),
        ("passed", {}, 1, None),
        ("failed", {"score": {"scaled": 0.9}, "completion": True}, 0.5, None),
        ("failed", {"score": {"raw": 30, "max": 100}}, 0.3, None),
        ("rated", {"score": {"raw": 4, "min": 0, "max": 5}}, None, 4),
        ("rated", {"score": {"raw": 50, "min": 0, "max": 100}}, None, 3),
    ],
)
def test_a_verb_becomes_an_event_at_its_own_time(verb, result, progress, rating):
    take_statements([statement(verb, result=result)])
    found = Event.objects.values_list("student__username", "time", "progress", "rating")
    assert list(found) == [("learner@a.test", 1772359200000, pytest.approx(progress), rating)]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (0, 1, 2, 0)])
def test_voiding_holds_in_any_order_and_spares_the_rest_of_that_instant(order):
    done = statement("completed")
    sent = [done, statement("launched"), voiding(done)]
    for at in order:
        take_statements([sent[at]])
    assert list(Event.objects.values_list("progress", flat=True)) == [None]


@pytest.mark.parametrize(
    "write",
    [
        json.dumps,
        lambda own: json.dumps({"statements": own}).encode("utf-16"),
        lambda own: "\ufeff" + "\r\n\r\n".join(map(json.dumps, own)),
    ],
)
def test_a_file_counts_once_and_reports_unknown_objects(table, write):
    path = table(write([statement("completed"), statement("played", "urn:other")]), "log.JSON")
    first, second = ergo("import_activity", path), ergo("import_activity", path)
    assert "1 new, 0 already known" in first.out
    assert "1 about unknown objects" in first.out
    assert "urn:other" in first.err
    assert "0 new, 1 already known" in second.out


def test_a_broken_file_saves_nothing(table):
    with pytest.raises(CommandError, match="line 2"):
        ergo("import_activity", table(json.dumps(statement("played")) + "\n{", "log.json"))
    assert not Event.objects.exists()


def test_a_service_sends_statements_and_an_admin_sees_what_was_declined(admin):
    token = ergo("create_token", "LMS", "--service").out.strip()
    client = Client(headers={"Authorization": f"Basic {b64encode(f'x:{token}'.encode()).decode()}"})
    sent = [statement("completed"), statement("played", "urn:other")]
    answer = client.post("/api/v1/xapi/statements", sent, "application/json")
    assert answer.json() == [one["id"] for one in sent]
    assert (answer["Ergo-Declined"], Event.objects.count()) == ("1", 1)
    assert f"1 × {UNKNOWN}: urn:other" in admin.get("/manage/connections/").text
    assert not User.objects.get(username="learner@a.test").has_usable_password()
    assert (
        Client(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/me/").status_code == 401
    )


def test_each_public_sample_is_taken_or_declined_with_its_cause(shared):
    outcomes = {}
    for path in (shared / "formats" / "xapi").glob("*.json"):
        content = json.loads(path.read_text())
        own = content if isinstance(content, list) else [content]
        add_object(own[0]["object"]["id"])
        outcomes[path.stem] = [one.cause or one.result for one in take_statements(own)]
    assert outcomes.pop("moodle-quiz-submitted") == ["new", causes.OTHER_VERB]
    assert outcomes.pop("spec-long") == [causes.NO_PERSON]
    assert outcomes.pop("spec-void") == ["voiding"]
    assert {result for own in outcomes.values() for result in own} <= {"new", "known"}
    assert Event.objects.count() >= 4


@pytest.mark.parametrize(
    "actor", [ACTOR, {"account": {"homePage": "https://lms.test", "name": "learner@a.test"}}]
)
def test_a_username_matches_in_any_letter_case(actor):
    student = User.objects.create(username="Learner@a.test")
    take_statements([statement("completed", actor=actor)])
    assert Event.objects.get().student == student == User.objects.get()


def test_a_link_means_the_object_that_replaced_a_withdrawn_one():
    add_object("sets", url=LINK, is_withdrawn=True)
    replacement = add_object("sets-2", url=LINK)
    take_statements([statement("completed")])
    assert Event.objects.get().object == replacement


@pytest.mark.parametrize(
    ("about", "repository", "meant"),
    [("copy", None, "copy"), (LINK, "Other", "copy"), (LINK, None, "sets")],
)
def test_a_statement_that_names_a_copy_counts_for_that_copy(about, repository, meant):
    assert add_object("copy", repository="Other", url=LINK).copy_of
    take_statements([statement("completed", about)], repository)
    assert Event.objects.get().object.identifier == meant


@pytest.mark.parametrize("last", ["", "/statements?page=3"])
def test_a_history_that_stops_before_its_last_page_is_pointed_out(table, last):
    pages = [{"statements": [statement("played")], "more": more} for more in ("/2", last)]
    done = ergo("import_activity", table("\n".join(map(json.dumps, pages)), "log.json"))
    assert "2 new" in done.out
    assert ("further statements" in done.err) == bool(last)


@pytest.mark.parametrize(
    ("name", "is_theirs"), [("", False), ("Bo Lund", False), ("Ada", False), ("OKORO, Ada", True)]
)
def test_a_platforms_row_number_is_a_rosters_student_only_with_their_name(name, is_theirs):
    student = User.objects.create(username="1042", name="Ada Okoro")
    actor = {"name": name, "account": {"homePage": "https://moodle.test", "name": "1042"}}
    take_statements([statement("completed", actor=actor)])
    assert (Event.objects.get().student == student) == is_theirs


def test_a_row_number_does_not_take_a_username_that_a_roster_may_need():
    actor = {"name": "Bo Lund", "account": {"homePage": "https://moodle.test/", "name": "1042"}}
    for verb in ("played", "completed"):
        take_statements([statement(verb, actor=actor)])
    assert list(User.objects.values_list("username", "name")) == [("1042@moodle.test", "Bo Lund")]
