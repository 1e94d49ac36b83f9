import logging
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.db.models import CASCADE
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.clock import milliseconds
from portal.activity.events import NewEvent, save_events
from portal.assessment.attempts import submit_attempt
from portal.backups.contents import stored_models
from portal.core.personal_tables import declared, personal_tables
from portal.logs import PrivacyFormatter
from portal.privacy.erasure import delete_with_files
from portal.privacy.retention import forget_old_activity
from portal.recommendations.models import ShownSuggestion
from tests.builders import (
    add_course,
    add_object,
    add_quiz,
    add_student,
    api_client,
    browser_of,
    opens,
    rule,
    set_profile,
    set_site,
    teach,
)
from tests.files import pdf, stored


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
    line = PrivacyFormatter().format(record)
    assert line.endswith("ValueError")
    assert "test_personal_data.py" in line
    assert "'student'" not in line


def test_every_model_is_declared_as_personal_or_not():
    models = {model for model in stored_models() if not model._meta.auto_created} - {User}
    listed = [table.model for table in personal_tables()] + declared("NOT_PERSONAL")
    assert models - set(listed) == set()
    assert len(listed) == len(set(listed))


def test_a_model_whose_rows_go_with_an_account_is_declared_as_personal():
    links = (link for link in User._meta.get_fields(include_hidden=True) if link.auto_created)
    owned = {link.related_model for link in links if getattr(link, "on_delete", None) is CASCADE}
    assert owned <= {table.model for table in personal_tables() if table.is_erased}


def test_a_download_has_a_name_beside_each_id_that_the_student_may_know(busy):
    quiz = add_quiz(teach(busy.courses.get()), title="First quiz")
    submit_attempt(busy, quiz, [[0], [0, 1]])
    hidden = add_object("Secret", visibility="teachers")
    busy.goals.create(object=add_object("Maps"), via=[hidden.pk, busy.bookmarks.get().object_id])
    data = api_client(busy).get("/api/v1/me/data/").json()
    assert data["event"][0]["object_name"] == "Sets"
    assert data["interest"][0]["subject_name"] == "Maths"
    assert data["attempt"][0]["quiz_name"] == "First quiz"
    assert data["enrolment"][0]["course_name"] == busy.courses.get().title
    assert data["contents"]["attempt"] == "Your attempts at quizzes."
    assert data["goal"][0]["via_names"] == [None, "Sets"]
    assert "Secret" not in str(data)


def test_erased_rows_take_their_files_with_them(db, django_capture_on_commit_callbacks):
    repository = add_object("Sets").repository
    gone, kept = (repository.runs.create(file=stored(pdf(pages))) for pages in (1, 2))
    with django_capture_on_commit_callbacks(execute=True):
        delete_with_files(repository.runs.filter(pk=gone.pk))
    assert [default_storage.exists(run.file.name) for run in (gone, kept)] == [False, True]
