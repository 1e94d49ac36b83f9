"""A course's own files and links: who sees them, who edits them, and what a copy does to them."""

import pytest
from django.conf import settings

from portal.accounts.people import create_person
from portal.catalogue.models import LearningObject
from portal.catalogue.prerequisites import add_prerequisite
from portal.courses.editing import copy_course, set_state
from portal.paths.goals import set_goal
from tests.builders import (
    add_course,
    add_object,
    add_student,
    api_client,
    browser_of,
    opens,
    rule,
    teach,
)
from tests.files import SUBRIP, upload, wav, zipped
from tests.forms import Browser
from tests.portal.teaching.test_cartridges import FILES


@pytest.fixture
def course(teacher, student):
    course = add_course(teacher, [student], state="draft")
    teach(course)
    return course


def save(editor, address, **changes):
    """Sends an object's form as it was shown, but for the changes."""
    assert Browser(editor).form(address, "Save").fill(**changes).send().status_code == 302


def add(teacher, course, source=None, **changes):
    address = f"/manage/resources/new/?lesson={course.lessons.get().pk}"
    form = browser_of(teacher).post(address, source or {"file": upload("Bell.wav", wav(1))})
    save(teacher, form["Location"], **changes)
    return LearningObject.objects.latest("pk")


def library(person):
    return [one["id"] for one in api_client(person).get("/api/v1/objects/").json()["results"]]


def material(course):
    return course.lessons.get().materials.get().object


@pytest.mark.parametrize("source", [None, {"url": "https://a.test/bell"}])
def test_what_is_added_to_a_course_is_for_that_course(teacher, student, course, source):
    obj, outsider = add(teacher, course, source), add_student()
    assert library(student) == library(outsider) == []
    set_state(teacher, course, "published")
    assert (library(student), library(outsider)) == ([obj.pk], [])
    save(teacher, f"/manage/resources/{obj.pk}/", visibility="everyone")
    assert library(outsider) == [obj.pk]


@pytest.mark.parametrize("is_imported", [False, True])
def test_co_teachers_edit_a_courses_files_and_other_teachers_do_not(teacher, course, is_imported):
    if is_imported:
        browser_of(teacher).post("/courses/import/", {"file": upload("a.imscc", zipped(FILES))})
        course, obj = teacher.courses_taught.latest("pk"), LearningObject.objects.earliest("pk")
    else:
        obj = add(teacher, course)
    course.teachers.add(colleague := create_person("colleague", "teacher"))
    borrower = create_person("borrower", "teacher")
    teach(add_course(borrower, []), obj).course.teachers.add(teacher)
    address = f"/manage/resources/{obj.pk}/"
    for person, may in ((borrower, False), (colleague, True)):
        browser = browser_of(person)
        assert (browser.get(address).status_code == 200) == may
        assert (address in browser.get("/manage/resources/").text) == may
        assert (address in browser.get(obj.get_absolute_url()).text) == may
        captions = {"captions-language": "es", "captions-file": upload("a.srt", SUBRIP)}
        browser.post(f"{address}captions/", captions)
        assert obj.captions.exists() == may


@pytest.mark.parametrize("visibility", ["lessons", "everyone"])
@pytest.mark.parametrize("state", ["published", "archived"])
def test_changing_a_file_in_a_copy_leaves_the_original(teacher, student, course, visibility, state):
    opens(student, add(teacher, course, visibility=visibility), progress=1)
    set_state(teacher, course, state)

    def original():
        figures = browser_of(teacher).get(f"/courses/{course.pk}/progress/export/")
        return figures.getvalue(), api_client(student).get(f"/api/v1/courses/{course.pk}/").json()

    before, copy = original(), copy_course(teacher, course)
    for change in ({"title": "Gong"}, {"is_withdrawn": "on"}):
        save(teacher, f"/manage/resources/{material(copy).pk}/", **change)
        assert original() == before
    assert material(copy).title == "Gong"


@pytest.mark.parametrize("visibility", ["lessons", "everyone"])
def test_a_copy_takes_no_more_disk_and_is_listed_once(teacher, course, visibility):
    obj = add(teacher, course, visibility=visibility)
    copy = copy_course(teacher, copy_course(teacher, course))
    copy.students.add(newcomer := add_student())
    set_state(teacher, copy, "published")
    assert len(list((settings.ERGO_HOME / "files").rglob("*.wav"))) == 1
    assert (library(teacher), library(newcomer)) == ([obj.pk], [material(copy).pk])
    assert browser_of(newcomer).get(f"/objects/{material(copy).pk}/file/").getvalue() == wav(1)


def test_a_copied_file_keeps_all_that_was_said_of_it(teacher, course):
    first, shelved = add(teacher, course, subjects="Music"), add_object("shelved")
    second = add(teacher, course, {"url": "https://a.test/next"})
    first.captions.create(language="es", text="WEBVTT")
    for required in (first, shelved):
        add_prerequisite(teacher, second, required)
    rule(course, "pin", first)
    course.lessons.update(text=f"[Listen]({first.get_absolute_url()})")
    set_goal(course, second, [first.pk])
    copy = copy_course(teacher, course)
    one, two = (row.object for row in copy.lessons.get().materials.all())
    assert {one, two}.isdisjoint({first, second})
    assert (one.captions.get().text, one.subjects.get().name) == ("WEBVTT", "Music")
    assert {need.required for need in two.prerequisites.all()} == {one, shelved}
    assert copy.lessons.get().text == f"[Listen]({one.get_absolute_url()})"
    assert copy.decisions.get().object == one
    assert list(copy.goals.values_list("object", "via")) == [(two.pk, [one.pk])]


def test_the_form_names_the_other_courses_that_an_edit_reaches(teacher, course):
    obj = add(teacher, course)
    teach(add_course(teacher, [], title="Evening class"), obj)
    assert "Evening class" in browser_of(teacher).get(f"/manage/resources/{obj.pk}/").text
