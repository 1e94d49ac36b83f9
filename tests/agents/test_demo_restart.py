import pytest
from django.test import Client

from portal.accounts.external_accounts import create_external
from portal.accounts.models import User
from portal.accounts.people import ensure_students
from portal.catalogue.models import LearningObject
from portal.core.errors import UserError
from portal.courses.models import Course
from portal.demo.loading import ensure_demo
from tests.builders import add_object, add_student, browser_of, ergo, opens
from tests.files import upload, wav

pytestmark = pytest.mark.django_db


def test_the_demo_starts_again_after_what_visitors_do(table):
    ensure_demo()
    teacher = browser_of(User.objects.get(username="teacher"))
    teacher.post("/manage/resources/new/", {"file": upload("talk.wav", wav(1))})
    assert LearningObject.objects.exclude(file="").exists()
    fields = {"code": Course.objects.first().code, "name": "V", "username": "visitor"}
    Client().post("/join/", fields | dict.fromkeys(("password1", "password2"), "a long phrase"))
    opens(User.objects.get(username="visitor"), add_object("harvested", repository="Another"))
    opens(create_external("https://lms.test", "7", "launched"), LearningObject.objects.first())
    ensure_students(["named-in-a-statement"])
    ergo("import_objects", table("title\nOnly tried\n"), "--dry-run")
    ensure_demo()


@pytest.mark.parametrize("kind", ["objects", "activity"])
def test_the_demo_refuses_its_own_home_once_real_data_is_imported(table, kind):
    ensure_demo()
    if kind == "objects":
        ergo("import_objects", table("title\nReal\n"))
    else:
        opens(add_student(), LearningObject.objects.first())
    with pytest.raises(UserError, match="holds real data"):
        ensure_demo()
