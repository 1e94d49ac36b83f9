"""Every button of every form, sent carelessly. A new POST route fails here until it is reached."""

import re
from collections import defaultdict
from contextlib import contextmanager
from copy import deepcopy

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import resolve

from portal.accounts.tokens import issue_service_token
from portal.activity.dismissals import dismiss
from portal.courses.models import Course
from portal.curation.uploads import start_dry_run, store
from portal.recommendations.rules import current_text, publish_rules
from tests.builders import add_object, opens, rebuild, rule, subject, work
from tests.files import SUBRIP, stored, wav
from tests.forms import Browser
from tests.portal.test_access import TABLE, people_and_ids  # noqa: F401

pytestmark = pytest.mark.one_database

TYPED = "Typed with care"
VALUES = {
    "url": "https://example.test/new",
    "username": "newcomer",
    "name": "A new name",
    "code": "{code}",
    "subject": "Maths",
    "into": "Art",
    "password1": "a long phrase",
    "password2": "a long phrase",
    "captions-language": "English",
    "form-0-text": "Which?",
    "form-0-answers": "* This\r\nThat",
}
FILES = {
    "roster": ("class.csv", b"username,name\nnewcomer,New Comer\n"),
    "repository": ("objects.csv", b"title\nMaps\n"),
    "edit-captions": ("hum.srt", SUBRIP.encode()),
}
NOT_FORMS = {
    *("lti-start", "lti-launch"),  # Another site sends these, with a nonce that works once.
    *("open", "progress"),  # A script reports with these.
}
REVERSIBLE = {
    ("mark", "mark"),
    ("dismissals", "undo"),
    ("interests", "remove"),
    ("undo", None),
    ("undo", "decision"),
    ("undo-tagging", None),
    ("resources", "remove"),
    ("settle-reports", None),
    ("settle-reports", "dead"),
}
"""Routes and buttons that delete rows at one click. Each undoes or settles another one click."""


def database():
    ignored = ("Session", "SentForm")
    models = apps.get_models(include_auto_created=True)
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values_list())
        for model in models
        if model.__name__ not in ignored
    }


@contextmanager
def undone_afterwards(browser):
    cookies = deepcopy(browser.cookies)
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        browser.cookies = cookies


def pages_with_more_forms(people, ids):
    """Adds the things whose forms the access table's fixture does not show."""
    student, course = people["student"], Course.objects.get(pk=ids["course"])
    lines = [add_object(f"Line {n}", "Maths", requires=[f"Line {n - 1}"]) for n in range(12)]
    hum = add_object("Hum", format="audio/wav", file=stored(wav(1)), url="https://a.test/hum")
    hum.captions.create(language="en", text="WEBVTT")
    add_object("Untagged").suggestions.create(subject_id=subject("Art"), rank=0)
    opens(student, hum)
    dismiss(student, hum, "dead")
    course.teachers.add(people["admin"])
    rule(course, "reject", lines[-1], group=course.groups.create(name="Empty"))
    people["admin"].tag_changes.create(subject_id=subject("Art"), was_added=True, object_ids=[])
    publish_rules(people["admin"], current_text())
    issue_service_token(None, "A sender")
    upload = store(SimpleUploadedFile(*FILES["repository"]), "imports")
    dry_run = start_dry_run(lines[0].repository, upload, "", replaces=False)
    work()
    rebuild()
    browser = Browser(student)
    exploration = browser.form("/paths/explore/", "Surprise me").send()["Location"]
    return [
        *(exploration, dry_run.get_absolute_url(), f"/manage/resources/{hum.pk}/"),
        *(f"/objects/{lines[1].pk}/prerequisites/?q=sets", "/manage/repositories/new/"),
        *(f"/courses/{course.pk}/queue/?q=sets&student={student.pk}", "/manage/rules/"),
        *(f"/courses/{ids['draft']}/settings/", f"/manage/people/{ids['outsider']}/"),
    ]


def filled(form, code):
    """With a value in every empty control, and a tick in every list."""
    route = resolve(form.action.partition("?")[0]).url_name
    for control in form.controls:
        name, kind = control["name"], control.get("type")
        if kind == "hidden" or (kind == "checkbox" and not control.has_attr("value")):
            continue
        if kind == "file":
            form.fill(**{name: SimpleUploadedFile(*FILES[route])} if route in FILES else {})
        elif name in ("description", "note", "title", "text") and route != "edit-rules":
            form.fill(**{name: TYPED})
        elif any(form.values[name]):
            continue
        elif kind in ("checkbox", "radio"):
            form.fill(**{name: control["value"]})
        elif control.name == "select":
            form.fill(**{name: control.select("option")[-1]["value"]})
        elif name in VALUES:
            form.fill(**{name: VALUES[name].format(code=code)})
    return (route, form.button.get("name")), form


@pytest.fixture
def forms(people_and_ids):  # noqa: F811
    """One of each kind, by route, button name and label, with the person who sees it."""
    people, ids = people_and_ids
    code = Course.objects.get(pk=ids["course"]).code
    pages = [url.format(**ids) for method, url, *_ in TABLE if method == "get"]
    pages = [*pages_with_more_forms(people, ids), *(url for url in pages if "/api/" not in url)]
    found = {}
    for person in (None, people["student"], people["admin"]):
        browser = Browser(person)
        for answer in map(browser.get, pages):
            is_page = answer.status_code == 200 and "html" in answer["Content-Type"]
            for form in browser.forms(answer) if is_page else ():
                kind, form = filled(form, code)
                label = re.split(r"\s", form.button.text.strip())[0]
                found.setdefault(
                    (*kind, label, "student=" in form.action, bool(person)), (person, form)
                )
    return found


def test_every_form_acts_once_asks_before_it_destroys_and_outlasts_its_session(forms, subtests):
    for (route, button, label, *_), (person, form) in forms.items():
        with subtests.test(f"{route} {button} {label}"):
            with undone_afterwards(form.browser):
                check_twice(form, is_reversible=(route, button) in REVERSIBLE)
            if person and route not in ("login", "logout"):
                with undone_afterwards(form.browser):
                    check_ended_session(form, person)
            check_carries_what_it_opened(route, form)
    assert routes_that_take_posts() - NOT_FORMS == {route for route, *_ in forms} | {"lti-place"}


def check_twice(form, *, is_reversible):
    states = [database()]
    first, second = form.send_twice(between=lambda: states.append(database()))
    assert first.status_code in (200, 302)
    assert database() == states[1]
    assert (second.status_code, second.get("Location")) == (
        first.status_code,
        first.get("Location"),
    )
    if states[0] != states[1]:
        assert second.text == first.text
    has_asked = form.button.find_parent(class_="danger")
    shrunk = [name for name, rows in states[0].items() if len(states[1][name]) < len(rows)]
    assert has_asked or is_reversible or not shrunk
    if first.status_code == 200 and form.button.get("name") != "confirmed":
        for following in form.browser.forms(second):
            if following.values.keys() & {"confirmed", "rows"}:
                check_twice(following, is_reversible=False)


def check_ended_session(form, person):
    person = type(person).objects.get(pk=person.pk)
    form.browser.end_session()
    before = database()
    answer = form.send()
    assert database() == before
    page = form.browser.sign_in(answer, person)
    assert (page.status_code, page.wsgi_request.get_full_path()) == (200, form.page)
    if form.button.get("name") != "go":
        assert "not saved yet" in page.text
    typed = {name: values for name, values in form.values.items() if values == [TYPED]}
    again = (one.values for one in form.browser.forms(page))
    assert any(typed.items() <= values.items() for values in again)


def check_carries_what_it_opened(route, form):
    """A form that shows stored values must be able to tell them from the person's changes."""
    shown = (one for one in form.controls if one.get("type") in ("text", "number", "checkbox"))
    is_edit = any(
        one.has_attr("checked") or (one["type"] != "checkbox" and one.get("value")) for one in shown
    )
    assert not is_edit or "opened" in form.values, route


def routes_that_take_posts():
    ones = defaultdict(lambda: 1)
    paths = {row[1].format_map(ones).partition("?")[0] for row in TABLE if "/api/" not in row[1]}
    browser = Browser(apps.get_model("accounts", "User").objects.get(username="admin"))
    browser.handler.enforce_csrf_checks = False
    routes = set()
    for path in paths:
        with undone_afterwards(browser):
            if "0000000" not in path and browser.post(path).status_code != 405:
                routes.add(resolve(path).url_name)
    return routes
