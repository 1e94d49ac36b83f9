from uuid import uuid4

import pytest
from django.test import Client
from drf_spectacular.validation import validate_schema

from portal.accounts.models import Token
from portal.activity.progress import progress_by_object
from portal.api.serializers import Recommendation
from portal.recommendations.recommendations import recommend
from tests.builders import add_object, api_client, ergo, set_profile


def send(client, events):
    return client.post("/api/v1/events/", events, content_type="application/json")


def event(obj, **fields):
    return {"id": str(uuid4()), "object": obj.pk, "time": "2026-03-01T10:00:00.123Z"} | fields


def statuses(response):
    return [result["status"] for result in response.json()["results"]]


def test_a_token_is_stored_as_a_digest_and_ends_with_a_password_reset(student):
    secret = ergo("create_token", "student").out.strip()
    client = Client(headers={"Authorization": f"Bearer {secret}"})
    assert client.get("/api/v1/me/").json()["username"] == "student"
    assert secret not in Token.objects.get().digest
    password = ergo("reset_password", "student").out.strip()
    assert client.get("/api/v1/me/").status_code == 401
    assert client.login(username="student", password=password)


def test_a_batch_sent_twice_counts_once(student):
    obj, client = add_object("sets"), api_client(student)
    batch = [event(obj, progress=0.5), event(obj, time="2026-03-02T10:00:00+01:00")]
    assert statuses(send(client, [*batch, batch[0]])) == ["recorded", "recorded", "duplicate"]
    assert statuses(send(client, batch)) == ["duplicate", "duplicate"]
    times = student.events.order_by("time").values_list("time", flat=True)
    assert list(times) == [1772359200123, 1772442000000]


def test_two_reports_of_one_instant_both_count(student):
    obj, client = add_object("sets"), api_client(student)
    batch = [event(obj, progress=1), event(obj, rating=4)]
    assert statuses(send(client, batch)) == ["recorded", "recorded"]
    assert statuses(send(client, batch)) == ["duplicate", "duplicate"]
    object_progress = progress_by_object(student, [obj.pk])[obj.pk]
    assert (object_progress.progress, object_progress.rating) == (1, 4)


@pytest.mark.parametrize(
    "fault",
    [
        {"id": "seven"},
        {"rating": 6},
        {"progress": "NaN"},
        {"time": "yesterday"},
        {"object": 10**30},
        {"object": 999_999},
    ],
)
def test_a_bad_event_is_refused_by_field_and_the_rest_are_kept(student, fault):
    obj = add_object("sets")
    response = send(api_client(student), [event(obj, **fault), "nonsense", event(obj)])
    assert statuses(response) == ["refused", "refused", "recorded"]
    assert response.json()["results"][0]["problems"].keys() == fault.keys()
    assert student.events.count() == 1


def test_a_hidden_object_is_refused_like_a_missing_one(student):
    hidden = add_object("key", visibility="teachers")
    response = send(api_client(student), [event(hidden), event(hidden, object=999_999)])
    first, second = response.json()["results"]
    assert first["problems"] == second["problems"] != {}


@pytest.mark.parametrize("body", [{}, [{}] * 1001, "{"])
def test_a_body_that_is_no_batch_is_a_400(student, body):
    response = send(api_client(student), body)
    assert response.status_code == 400
    assert response.json()["errors"][0]["detail"]


@pytest.mark.parametrize("query", ["limit=0", "limit=101", "limit=x", "course=-1"])
def test_a_bad_parameter_is_named(student, query):
    response = api_client(student).get(f"/api/v1/recommendations/?{query}")
    assert response.status_code == 400
    assert response.json()["errors"][0]["attr"] == query.partition("=")[0]


@pytest.mark.parametrize(
    ("profile", "header", "word"), [("", "es", "Trata"), ("es", None, "Trata"), ("es", "en", "It")]
)
def test_the_reason_is_in_the_callers_language(student, profile, header, word):
    add_object("sets", "Maths")
    set_profile(student, ["Maths"], language=profile)
    headers = {"Accept-Language": header} if header else {}
    (result,) = (
        api_client(student).get("/api/v1/recommendations/", headers=headers).json()["results"]
    )
    assert result["reason"].split()[0] == result["arguments"][0]["text"].split()[0] == word


def test_the_schema_is_valid_and_lists_the_routes(client, db):
    schema = client.get("/api/v1/schema/").json()
    validate_schema(schema)
    assert {f"/api/v1/{name}/" for name in ("me", "events", "recommendations")} <= set(
        schema["paths"]
    )


def test_a_recommendation_is_what_its_serializer_describes(student):
    add_object("sets", "Maths", duration=60)
    set_profile(student, ["Maths"])
    results = api_client(student).get("/api/v1/recommendations/").json()["results"]
    assert results == Recommendation(recommend(student), many=True).data != []


def test_an_events_optional_fields_may_be_null(student):
    batch = [event(add_object("sets"), progress=None, rating=None, device=None)]
    assert statuses(send(api_client(student), batch)) == ["recorded"]


@pytest.mark.parametrize("device", ['"\\ud800"', "[" * 900 + "]" * 900], ids=["surrogate", "deep"])
def test_json_that_an_error_could_not_quote_is_refused(client, device):
    answer = client.post("/api/v1/sign-in/", f'{{"device": {device}}}', "application/json")
    assert (answer.status_code, answer.json()["errors"][0]["code"]) == (400, "parse_error")
