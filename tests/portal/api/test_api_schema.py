"""Seeded, generated calls to every operation. No worker runs, so no address is ever fetched."""

import pytest
import schemathesis
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from portal.accounts.tokens import issue_service_token, issue_token
from tests.portal.test_access import people_and_ids  # noqa: F401

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
    checks.response_headers_conformance,
]
EXAMPLES = 6
KNOWN = {"harvest_id": "run"}


@pytest.fixture
def api(db, settings):
    """As Django's own test client does, since closing would end the test's transaction."""
    settings.ERGO_API_RATE = (10**6, 60)
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/schema/", get_wsgi_application())
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_no_call_fails_or_departs_from_the_schema(api, people_and_ids, subtests):  # noqa: F811
    people, ids = people_and_ids
    student, admin = (issue_token(people[role])[1] for role in ("student", "admin"))
    service, answered = issue_service_token(None, "LMS"), set()
    operations = [result.ok() for result in api.get_all_operations()]

    def check(operation):
        is_for_staff = any(
            word in operation.path
            for word in ("repositories", "harvests", "members", "queue", "decisions", "alerts")
        )
        token = service if "xapi" in operation.path else admin if is_for_staff else student

        @settings(
            max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck)
        )
        @given(
            st.one_of(*map(operation.as_strategy, schemathesis.GenerationMode)), st.integers(0, 3)
        )
        def call(case, roll):
            for name in case.path_parameters if roll < 3 else ():
                case.path_parameters[name] = ids.get(KNOWN.get(name, name.removesuffix("_id")), 1)
            with transaction.atomic():
                response = case.call(
                    headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
                )
                transaction.set_rollback(True)
            case.validate_response(response, checks=CHECKS)
            if response.status_code < 300:
                answered.add(operation.label)

        call()

    for operation in operations:
        with subtests.test(operation.label):
            check(operation)
    assert len(answered) > 0.7 * len(operations), {one.label for one in operations} - answered
