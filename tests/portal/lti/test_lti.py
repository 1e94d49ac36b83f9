import json
import time
from ipaddress import ip_network
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa
from django.test import Client
from jwt.algorithms import RSAAlgorithm

from portal.accounts.models import User
from portal.courses.models import Course
from portal.lti.launches import CLAIM
from portal.lti.members import MEMBERSHIP
from portal.lti.models import Platform
from tests.server import Answer, serving

KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
ISSUER = "https://lms.test"


@pytest.fixture
def keys():
    return {"first": KEY}


@pytest.fixture(autouse=True)
def _platform(admin, keys, settings):
    def keyset(path, query):
        own = [
            RSAAlgorithm.to_jwk(key.public_key(), as_dict=True) | {"kid": name}
            for name, key in keys.items()
        ]
        return Answer(json.dumps({"keys": own}))

    settings.ERGO_PRIVATE_NETWORKS = [ip_network("127.0.0.1")]
    with serving(keyset) as port:
        details = {
            **dict.fromkeys(("address", "issuer", "authorization_url"), ISSUER),
            "name": "LMS",
            "client_id": "ergo",
            "deployments": "1, 2",
            "is_enabled": True,
            "keys_url": f"http://127.0.0.1:{port}/",
        }
        assert admin.post("/manage/connections/new/", details).status_code == 302
        yield


def signed(client, key=KEY, kid="first", role="Learner", algorithm="RS256", age=0, **changes):
    """Begins a launch, and returns the form that the platform would answer with."""
    answer = client.get("/lti/login/", {"iss": ISSUER, "login_hint": "7"})
    while not answer["Location"].startswith(ISSUER):
        answer = client.get(answer["Location"])
    asked, issued = dict(parse_qsl(urlsplit(answer["Location"]).query)), int(time.time()) - age
    claims = {
        "iss": ISSUER,
        "aud": "ergo",
        "sub": "7",
        "iat": issued,
        "exp": issued + 60,
        "nonce": asked["nonce"],
        f"{CLAIM}message_type": "LtiResourceLinkRequest",
        f"{CLAIM}version": "1.3.0",
        f"{CLAIM}deployment_id": "1",
        f"{CLAIM}roles": [f"{MEMBERSHIP}#{role}"],
        f"{CLAIM}context": {"id": "c1", "title": "Algebra"},
    }
    token = jwt.encode(claims | changes, key, algorithm, {"kid": kid})
    return {"state": asked["state"], "id_token": token}


def launch(client, **how):
    return client.post("/lti/launch/", signed(client, **how), follow=True)


def test_a_learner_reaches_the_course_and_a_teacher_its_queue(client):
    learner, teacher = launch(client), launch(Client(), sub="8", role="Instructor")
    course = Course.objects.get(title="Algebra")
    assert learner.redirect_chain[-1][0] == f"/courses/{course.pk}/"
    assert teacher.redirect_chain[-1][0] == f"/courses/{course.pk}/queue/"
    assert (learner.status_code, teacher.status_code) == (200, 200)
    assert (course.students.get().role, course.teachers.get().role) == ("student", "teacher")


def test_an_account_goes_by_platform_and_subject_and_never_by_name_or_email(client):
    people = [
        launch(client, sub=subject, name="admin", email="admin").context["user"]
        for subject in ("admin", "9", "admin")
    ]
    assert people[0] == people[2] != people[1]
    assert User.objects.get(username="admin") not in people


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"age": 200}, "has expired"),
        ({"age": -200}, "clock"),
        ({"key": OTHER_KEY}, "not signed"),
        ({"key": OTHER_KEY, "kid": "unknown"}, "not signed"),
        ({"key": None, "algorithm": "none"}, "not signed"),
        ({"aud": "another"}, "another tool"),
        ({"aud": ["ergo", "another"]}, "another tool"),
        ({"iss": "https://other.test"}, "another tool"),
        ({f"{CLAIM}deployment_id": "3"}, "another tool"),
        ({"nonce": "stale"}, "already used"),
        ({"role": "Mentor"}, "neither"),
    ],
)
def test_a_faulty_launch_is_refused_with_its_cause(client, fault, cause):
    answer = launch(client, **fault)
    assert (answer.status_code, cause in answer.text) == (400, True)
    assert User.objects.count() == 1


@pytest.mark.parametrize("age", [-30, 90])
def test_a_clock_half_a_minute_out_is_borne(client, age):
    assert launch(client, age=age).status_code == 200


def test_a_launch_works_once(client):
    form = signed(client)
    first = client.post("/lti/launch/", form, follow=True)
    assert first.status_code == 200
    assert client.post("/lti/launch/", form).status_code == 400
    assert client.get(first.redirect_chain[0][0]).status_code == 400


def test_a_launch_cannot_be_handed_to_another_browser(client):
    answer = Client().post("/lti/launch/", signed(client), follow=True)
    assert "another browser" in answer.text


def test_a_rotated_key_is_fetched(client, keys):
    keys["second"] = OTHER_KEY
    Platform.objects.update(keys_fetched_at=None)
    assert launch(client, key=OTHER_KEY, kid="second").status_code == 200


def test_a_known_key_serves_while_the_keyset_fails(client, keys):
    keys.clear()
    Platform.objects.update(keys_fetched_at=None)
    assert launch(client).status_code == 200
    Platform.objects.update(keys_fetched_at=None)
    assert "no RSA key" in launch(client, key=OTHER_KEY, kid="second").text
