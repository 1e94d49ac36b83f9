import logging
from datetime import timedelta

import pytest
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.clock import milliseconds
from portal.activity.events import NewEvent, save_events
from portal.backups.contents import stored_models
from portal.logs import Impersonal
from portal.privacy.retention import forget_old_activity
from portal.recommendations.models import ShownSuggestion
from tests.campus import (
    add_course,
    add_object,
    add_student,
    api_client,
    browser_of,
    opens,
    rule,
    set_profile,
    set_site,
)


@pytest.fixture
def busy(student, teacher):
    obj, peer = add_object("Sets", "Maths"), add_student()
    add_course(teacher, [student, peer])
    set_profile(student, ["Maths"], language="en")
    opens(student, obj, rating=4)
    opens(peer, obj, rating=1)
    student.bookmarks.create(object=obj)
    ShownSuggestion.objects.create(student=peer, peer=student, object=obj)
    return student


def test_a_download_holds_ones_own_rows_and_no_secret(busy):
    app = api_client(busy)
    data = browser_of(busy).get("/profile/data/download/").json()
    assert [row["rating"] for row in data["event"]] == [4]
    assert data["event"][0]["time"].startswith("2023-")
    assert data["object_titles"] == {str(data["bookmark"][0]["object_id"]): "Sets"}
    assert [len(data[name]) for name in ("profile", "interest", "enrolment", "token")] == [1] * 4
    assert data["shownsuggestion"] == []
    assert busy.tokens.get().digest not in str(data)
    assert app.get("/api/v1/me/data/").json().keys() == data.keys()


def test_a_download_tells_nothing_of_a_draft(busy, teacher):
    draft = add_course(teacher, [busy], state="draft", title="Secret")
    rule(draft, "pin", add_object("Maps"), note="Secret", student=busy)
    assert "Secret" not in api_client(busy).get("/api/v1/me/data/").text


def test_erasing_leaves_no_row_that_names_the_student(busy):
    pk, app, browser = busy.pk, api_client(busy), browser_of(busy)
    assert "not your username" in browser.post("/profile/data/", {"username": "other"}).text
    browser.post("/profile/data/", {"username": "student"})
    assert (app.get("/api/v1/me/").status_code, browser.get("/").status_code) == (401, 302)
    for model in stored_models():
        for field in model._meta.concrete_fields:
            if field.related_model is User:
                assert not model.objects.filter(**{field.attname: pk}).exists(), field
    assert User.objects.count() == 2


def test_activity_is_kept_as_long_as_the_admin_says(student):
    obj, now = add_object("Sets"), timezone.now()
    save_events([NewEvent(student.pk, obj.pk, milliseconds(now - timedelta(d))) for d in (29, 32)])
    forget_old_activity()
    assert student.events.count() == 2
    set_site(activity_days=30)
    forget_old_activity()
    assert student.events.get().time == milliseconds(now - timedelta(29))


def test_a_log_names_the_fault_and_not_the_data(student):
    try:
        int(student.username)
    except ValueError as error:
        record = logging.makeLogRecord({"exc_info": (ValueError, error, error.__traceback__)})
    line = Impersonal().format(record)
    assert line.endswith("ValueError")
    assert "test_personal_data.py" in line
    assert "'student'" not in line
