import pytest

from portal.accounts.models import User
from portal.courses.rosters import Row, enrol_roster
from tests.builders import add_course


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("Ana", "Ana Ruiz Ruiz"),
        ("Ruiz", "Ana Ruiz Ruiz"),
        ("Ana Ruiz", "Ana Ruiz Ruiz"),
        ("-", "Ana Ruiz Ruiz"),
        ("Ana Ruíz Ruíz", "Ana Ruíz Ruíz"),
        ("Ana María Ruiz Ruiz", "Ana María Ruiz Ruiz"),
    ],
)
def test_a_roster_adds_to_a_name_or_corrects_it_and_never_cuts_it(teacher, given, kept):
    course = add_course(teacher, [])
    for name in ("Ana Ruiz Ruiz", given):
        enrol_roster(teacher, course, [Row(2, "ana", name, "")])
    assert User.objects.get(username="ana").name == kept
