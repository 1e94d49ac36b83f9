import pytest
from django.test import Client

SECRET = "0" * 32


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("localhost", "http://ergo.test", 302),
        ("localhost", "http://localhost", 302),
        ("localhost", "http://elsewhere.test", 403),
        ("elsewhere.test", "http://elsewhere.test", 400),
    ],
)
def test_a_form_may_come_from_the_public_address_or_its_own_allowed_host(
    student, settings, host, origin, status
):
    settings.ERGO_URL, settings.ALLOWED_HOSTS = "http://ergo.test", ["localhost", "ergo.test"]
    client = Client(enforce_csrf_checks=True, headers={"Host": host, "Origin": origin})
    client.force_login(student)
    client.cookies["csrftoken"] = SECRET
    assert client.post("/accounts/logout/", {"csrfmiddlewaretoken": SECRET}).status_code == status
