"""A form that is saved after someone else has saved the same thing."""

import pytest
from bs4 import BeautifulSoup

from portal.accounts.models import Role, User
from portal.accounts.people import create_person
from portal.core.site import site_settings
from tests.builders import add_course, add_object, browser_of, rule, set_profile, subject, teach
from tests.forms import Browser


@pytest.fixture
def two_tabs(db):
    """Opens one page twice, as an admin."""
    admin = create_person("admin", "admin")
    return lambda page, label="Save": (Browser(admin).form(page, label) for _tab in range(2))


@pytest.fixture
def lesson(teacher):
    return teach(add_course(teacher, []))


def test_co_teachers_each_keep_their_part_of_a_lesson(two_tabs, lesson):
    mine, theirs = two_tabs(f"/courses/{lesson.course_id}/edit/{lesson.pk}/")
    theirs.fill(text="Their text").send()
    mine.fill(title="My title").send()
    lesson.refresh_from_db()
    assert (lesson.title, lesson.text) == ("My title", "Their text")


def test_if_both_changed_a_field_both_versions_are_shown_and_a_second_save_wins(two_tabs, lesson):
    mine, theirs = two_tabs(f"/courses/{lesson.course_id}/edit/{lesson.pk}/")
    theirs.fill(text="Their <text>", title="Their title").send()
    page = mine.fill(text="My text").send()
    lesson.refresh_from_db()
    assert lesson.text == "Their <text>"
    assert "Their &lt;text&gt;" in page.text
    again = mine.browser.form(page, "Save")
    assert (again.values["text"], again.values["title"]) == (["My text"], ["Their title"])
    again.send()
    lesson.refresh_from_db()
    assert (lesson.title, lesson.text) == ("Their title", "My text")


def test_line_ends_and_the_same_change_by_both_are_no_conflict(two_tabs, lesson):
    lesson.text = "One\nTwo\n"
    lesson.save()
    mine, theirs = two_tabs(f"/courses/{lesson.course_id}/edit/{lesson.pk}/")
    theirs.fill(title="Same", text="").send()
    assert mine.fill(title="Same").send().status_code == 302
    lesson.refresh_from_db()
    assert lesson.text == ""


def test_renaming_a_person_gives_back_neither_access_nor_a_role(two_tabs):
    person = create_person("leaver", "admin")
    mine, theirs = two_tabs(f"/manage/people/{person.pk}/")
    theirs.fill(role="student", is_active=[]).send()
    mine.fill(name="A Leaver").send()
    stored = User.objects.values_list("name", "role", "is_active").get(pk=person.pk)
    assert stored == ("A Leaver", "student", False)


def test_naming_the_school_leaves_only_approved_on(two_tabs):
    mine, theirs = two_tabs("/manage/settings/")
    theirs.fill(approved_only="on").send()
    mine.fill(name="Hill School").send()
    assert (site_settings().name, site_settings().approved_only) == ("Hill School", True)


def test_a_courses_subjects_and_trusted_repositories_are_merged(two_tabs, lesson):
    repository, course = add_object("Sets", "Maths").repository, lesson.course
    mine, theirs = two_tabs(f"/courses/{course.pk}/settings/")
    theirs.fill(subjects="Maths", trusted=repository.pk, review="afterwards").send()
    mine.fill(description="Mine").send()
    course.refresh_from_db()
    assert (course.description, course.review) == ("Mine", "afterwards")
    assert (course.subjects.get().name, course.trusted.get()) == ("Maths", repository)


def test_a_profile_keeps_what_another_device_set(student):
    add_object("Sets", "Maths")
    set_profile(student, minutes=20)
    form = Browser(student).form("/profile/", "Save")
    set_profile(student, ["Maths"], minutes=20, formats=["video"])
    form.fill(level="easy").send()
    profile = User.objects.get(pk=student.pk).profile
    assert (profile.level, profile.formats, profile.minutes) == ("easy", ["video"], 20)
    assert student.interests.count() == 1


def test_a_second_admins_rules_are_shown_before_they_are_replaced(two_tabs):
    mine, theirs = two_tabs("/manage/rules/edit/", "Publish")
    theirs.fill(text="support theirs <- popularity  weight 1").send()
    page = mine.fill(text="support mine <- popularity  weight 1").send()
    assert "support theirs" in page.text
    assert mine.browser.form(page, "Publish").send().status_code == 302


def test_an_objects_edit_keeps_a_withdrawal_and_shows_a_rival_title(two_tabs):
    obj = add_object("Sets", "Maths", description="One\n\nTwo")
    mine, theirs = two_tabs(f"/manage/resources/{obj.pk}/")
    theirs.fill(is_withdrawn="on", title="Their sets", subjects="Logic").send()
    page = mine.fill(title="My sets").send()
    assert "Their sets</q>" in page.text
    mine.browser.form(page, "Save").send()
    obj.refresh_from_db()
    assert (obj.title, obj.is_withdrawn, obj.subjects.get().name) == ("My sets", True, "Logic")


def test_a_repository_and_a_subject_are_merged_too(two_tabs):
    obj = add_object("Sets", "Maths")
    for row, page, change, expected in (
        (obj.repository, "repositories/{}/edit/", {"is_licensed": "on"}, "is_licensed"),
        (obj.subjects.get(), "subjects/{}/", {"synonyms": "Math"}, "synonyms"),
    ):
        mine, theirs = two_tabs(f"/manage/{page.format(row.pk)}")
        theirs.fill(**change).send()
        mine.fill(name="Renamed").send()
        row.refresh_from_db()
        assert row.name == "Renamed"
        assert getattr(row, expected)


def test_a_refused_save_says_so_at_the_top_and_links_to_its_cause(teacher):
    lesson = teach(add_course(teacher, []))
    page = f"/courses/{lesson.course_id}/edit/{lesson.pk}/"
    first, second = (Browser(teacher).form(page, "Save") for _ in range(2))
    first.fill(text="One").send()
    refusal = BeautifulSoup(second.fill(text="Two").send().text, "lxml")
    assert "One" in refusal.select_one(refusal.select_one("#notices .wrong a")["href"]).text


def test_a_conflict_names_a_whole_subject(student):
    add_object("Sets", "Maths > Sets"), add_object("Oils", "Art")
    first, second = (Browser(student).form("/profile/", "Save") for _ in range(2))
    first.fill(interests=subject("Maths")).send()
    assert "Maths: All of it" in second.fill(interests=subject("Art")).send().text


@pytest.mark.parametrize("button", ["Add Maps", "Move down", "Remove", "Search"])
def test_arranging_a_lesson_keeps_its_unsaved_text(teacher, button):
    lesson = teach(add_course(teacher, []), add_object("Sets"), add_object("Oils"))
    page, browser = f"/courses/{lesson.course_id}/edit/{lesson.pk}/?q=maps", Browser(teacher)
    add_object("Maps")
    browser.form(page, button).fill(text="Typed with care").send()
    assert browser.form(page, "Save").values["text"] == ["Typed with care"]
    lesson.refresh_from_db()
    assert lesson.text != "Typed with care"


def test_enter_in_the_lesson_editor_searches_for_new_words_and_otherwise_saves(teacher):
    lesson, browser = teach(add_course(teacher, [])), Browser(teacher)
    page = f"/courses/{lesson.course_id}/edit/{lesson.pk}/"
    for typed, address, stored in (("maps", f"{page}?q=maps", ""), ("", page, "Typed")):
        enter = next(form for form in browser.forms(browser.get(page)) if "enter" in form.values)
        assert enter.fill(text="Typed", q=typed).send()["Location"] == address
        lesson.refresh_from_db()
        assert lesson.text == stored


def test_the_queue_names_what_an_undo_took_back_and_whose_decision_is_replaced(teacher, student):
    course, obj = add_course(teacher, [student]), add_object("Sets")
    rule(course, "reject", obj)
    course.teachers.add(colleague := create_person("colleague", Role.TEACHER))
    queue, browser = f"/courses/{course.pk}/queue/", browser_of(colleague)
    page = browser.post(f"{queue}decide/", {"verdict": "approve", "object": obj.pk}, follow=True)
    assert f"replaces a decision by {teacher}. Rejected: Sets" in page.text
    assert "This is undone. Approved: Sets" in browser.post(f"{queue}undo/", follow=True).text
