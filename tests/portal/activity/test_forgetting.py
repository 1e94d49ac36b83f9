"""What a student takes back stays gone, and stops shaping their lists."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.utils import timezone

from portal.accounts.models import User
from portal.activity.models import Event
from portal.activity.xapi.saving import take_statements
from portal.assessment.attempts import submit_attempt
from portal.recommendations.recommendations import recommend
from tests.builders import (
    add_course,
    add_object,
    add_quiz,
    api_client,
    browser_of,
    ergo,
    listed,
    opens,
    rebuild,
    set_profile,
    teach,
)
from tests.forms import Browser
from tests.portal.activity.test_xapi import statement

LOG = """student,object,time,progress,rating
student,sets,2026-01-01,1,2
student,maps,2026-01-02,,
student,sets,1970-01-01,,
student,maps,2090-01-01,,
"""


@pytest.fixture
def sets(db):
    add_object("maps")
    return add_object("sets", url="https://a.test/sets")


def opened(student):
    return set(student.events.values_list("object__identifier", flat=True))


@pytest.mark.parametrize(("route", "left"), [("", set()), ("{}/", {"maps"})])
def test_importing_again_does_not_restore_forgotten_history(student, sets, table, route, left):
    ergo("import_activity", table(LOG))
    api_client(student).delete(f"/api/v1/me/history/{route.format(sets.pk)}")
    again = ergo("import_activity", table(LOG))
    assert (again.status, opened(student)) == (0, left)
    assert f"forgotten or erased: {4 - 2 * len(left)}" in again.out

    later = timezone.now() + timedelta(seconds=5)
    ergo("import_activity", table(f"{LOG}student,sets,{later.isoformat()},,\n"))
    assert student.events.filter(object=sets).count() == 1


def test_the_same_history_in_another_format_or_resent_by_an_app_stays_forgotten(student, sets):
    app = api_client(student)
    batch = [{"id": str(uuid4()), "object": sets.pk, "time": "2026-03-01T10:00:00Z"}]
    app.post("/api/v1/events/", batch, "application/json")
    app.delete("/api/v1/me/history/")
    app.post("/api/v1/events/", batch, "application/json")
    take_statements([statement("completed", actor={"openid": "student"})])
    assert not student.events.exists()


def test_importing_again_does_not_recreate_an_erased_student(admin, student, sets, table):
    account = {"account": {"homePage": "https://lms.test/", "name": "77"}}
    sent = [statement("completed", actor=account), statement("played", timestamp="")]
    ergo("import_activity", table(LOG)), take_statements(sent)
    for person in User.objects.filter(role="student"):
        admin.post(f"/manage/people/{person.pk}/", {"erase": 1})
    ergo("import_activity", table(LOG)), take_statements(sent)
    take_statements([statement("played", actor=account)])
    assert list(User.objects.values_list("username", flat=True)) == ["admin"]

    later = timezone.now() + timedelta(seconds=5)
    ergo("import_activity", table(f"{LOG}student,sets,{later.isoformat()},,\n"))
    assert User.objects.get(username="student").events.count() == 1


def test_forgetting_everything_ends_a_failed_quizs_pull(teacher, student):
    add_object("Sets")
    lesson = teach(add_course(teacher, [student]), add_object("Graphs", requires=["Sets"]))
    submit_attempt(student, add_quiz(lesson), [[1], []])
    assert "quiz" in recommend(student)[0].reason
    Browser(student).form("/profile/history/", "Forget everything").send()
    assert not any("quiz" in recommendation.reason for recommendation in recommend(student))
    assert student.attempts.count() == 1


@pytest.mark.parametrize("route", ["explorations/{}/", "me/history/"])
def test_forgetting_an_exploration_leaves_the_list_as_it_was(student, route):
    for topic in ("Art", "Maths"):
        for n in range(8):
            add_object(f"{topic} {n}", topic, requires=[f"{topic} {n - 1}"])
    add_object("Clay", "Pottery")
    set_profile(student, ["Pottery"])
    rebuild()
    app, before = api_client(student), listed(student)
    exploration = app.post("/api/v1/explorations/", {}, "application/json").json()
    ratings = {"ratings": {exploration["paths"][0]["id"]: 5}}
    app.post(f"/api/v1/explorations/{exploration['id']}/ratings/", ratings, "application/json")
    Browser(student).form("/profile/", "Save").send()
    assert listed(student) != before
    app.delete(f"/api/v1/{route.format(exploration['id'])}")
    assert listed(student) == before
    assert student.interests.get().subject.name == "Pottery"


def test_a_rating_can_be_taken_back_without_a_trace(student, sets):
    browser, page = Browser(student), sets.get_absolute_url()
    browser.form(page, "Mark as").fill(finished=[], rating=1).send()
    assert "You rated it 1" in browser.get(page).text
    browser.form(page, "Remove the rating").send()
    assert not student.events.exists()


def test_finishing_needs_an_opening_and_can_be_taken_back(student, sets):
    browser, page = Browser(student), sets.get_absolute_url()
    opens(student, sets, rating=4)
    assert "Open it first" in browser.form(page, "Mark as finished").send(follow=True).text
    browser.get(f"{page}open/")
    browser.form(page, "Mark as finished").send()
    browser.form(page, "Mark as not finished").send()
    assert set(student.events.values_list("progress", "rating")) == {(None, 4), (None, None)}


def test_what_has_nothing_to_open_can_be_marked_as_finished(student):
    Browser(student).form(add_object("A topic").get_absolute_url(), "Mark as finished").send()
    assert student.events.get().progress == 1


def test_an_app_takes_back_each_part_and_no_import_restores_it(student, sets, table):
    path, app = (
        table("student,object,time,progress,rating\nstudent,sets,2026-01-01,1,2"),
        api_client(student),
    )
    ergo("import_activity", path)
    for part, left in (("rating", (1, None)), ("finished", (None, None))):
        app.delete(f"/api/v1/objects/{sets.pk}/{part}/")
        ergo("import_activity", path)
        assert list(Event.objects.values_list("progress", "rating")) == [left]


def test_with_personalisation_off_no_page_says_that_the_list_follows(student, sets):
    set_profile(student, is_personal=False)
    client = browser_of(student)
    opens(student, sets, rating=5)
    pages = [
        client.get(url)
        for url in ("/profile/", "/profile/style/", "/profile/history/", "/profile/dismissed/")
    ]
    pages += [
        client.get(sets.get_absolute_url()),
        client.get(add_object("unrated").get_absolute_url()),
        client.post("/profile/", {}, follow=True),
        client.post(f"/objects/{sets.pk}/mark/", {"mark": "too_hard", "next": "/"}, follow=True),
    ]
    claims = ("list follows", "your list at once", "new list", "nudges", "shapes your", "steer")
    claims += ("another reason", "will look for")
    assert [claim for page in pages for claim in claims if claim in page.text] == []
