"""A form that is sent twice, or after its session has ended."""

from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from portal.accounts.people import create_person
from portal.core.forms import repeats
from portal.core.models import SentForm
from tests.builders import add_course, add_object, add_quiz, rule, teach
from tests.forms import Browser

PASSWORDS = {"password1": "a long phrase", "password2": "a long phrase"}


@pytest.fixture
def lesson(teacher, student):
    return teach(add_course(teacher, [student]), add_object("Sets"))


def editor(lesson):
    return f"/courses/{lesson.course_id}/edit/{lesson.pk}/"


def confirmed_roster(browser, course):
    roster = SimpleUploadedFile("class.csv", b"username\nada\nbo\n")
    preview = browser.form(f"/courses/{course.pk}/people/roster/", "Preview").fill(file=roster)
    return browser.form(preview.send(), "Import it")


def test_a_rosters_second_confirmation_shows_the_same_passwords(teacher, lesson):
    first, second = confirmed_roster(Browser(teacher), lesson.course).send_twice()
    new_passwords = first.context["new_passwords"]
    assert len(new_passwords) == 2
    assert all(new_password.password in second.text for new_password in new_passwords)
    stored = str(list(SentForm.objects.values_list()))
    assert not any(new_password.password in stored for new_password in new_passwords)


def test_the_next_person_at_the_computer_is_not_shown_the_passwords(teacher, lesson):
    browser = Browser(teacher)
    form = confirmed_roster(browser, lesson.course)
    form.send()
    browser.form("/", "Sign out").send()
    assert form.send()["Location"].startswith("/accounts/login/")


@pytest.mark.parametrize("keeps_first_cookies", [False, True])
def test_joining_twice_makes_one_account_and_signs_it_in(lesson, keeps_first_cookies):
    browser = Browser()
    form = browser.form("/join/", "Join")
    form.fill(code=lesson.course.code, name="Cy", username="cy", **PASSWORDS)
    answers = (form.send(), form.send()) if keeps_first_cookies else form.send_twice()
    assert [answer.get("Location") for answer in answers] == ["/welcome/"] * 2
    assert "Signed in as Cy" in browser.get("/welcome/").text
    assert lesson.course.students.count() == 2


def test_undo_sent_twice_takes_back_one_action(teacher, lesson):
    course = lesson.course
    for name in "ab":
        rule(course, "approve", add_object(name))
    Browser(teacher).form(f"/courses/{course.pk}/queue/", "Undo my last").send_twice()
    assert [one.object.identifier for one in course.decisions.all()] == ["a"]


def test_a_quiz_sent_again_later_is_one_attempt_and_a_new_try_is_another(student, lesson):
    browser, quiz = Browser(student), add_quiz(lesson)

    def wait():
        student.attempts.update(at=timezone.now() - timedelta(minutes=5))

    browser.form(quiz.get_absolute_url(), "Check").fill(**{"answer-0": 1}).send_twice(wait)
    assert student.attempts.count() == 1
    browser.form(quiz.get_absolute_url(), "Check").fill(**{"answer-0": 1}).send()
    assert student.attempts.count() == 2


def test_an_action_counts_again_after_another_from_the_same_page(student):
    browser, page = Browser(student), add_object("Sets").get_absolute_url()
    form = browser.form(page, "Bookmark")
    for mark in ("save", "unsave", "save"):
        form.fill(mark=mark).send()
    assert student.bookmarks.count() == 1


def test_a_repeat_of_a_form_that_never_finished_says_so(teacher, lesson):
    form = Browser(teacher).form(f"/courses/{lesson.course_id}/settings/", "Make a copy")

    def lose_the_answer():
        SentForm.objects.update(answer="", at=timezone.now() - repeats.LONGEST_WAIT)

    _first, second = form.send_twice(lose_the_answer)
    assert (second.status_code, teacher.courses_taught.count()) == (409, 2)
    assert "Check whether it was saved" in second.text


def test_answers_are_forgotten_after_a_day(teacher, lesson):
    for title in ("One", "Two"):
        Browser(teacher).form(editor(lesson), "Save").fill(title=title).send()
    SentForm.objects.filter(pk=SentForm.objects.first().pk).update(
        at=timezone.now() - timedelta(hours=25)
    )
    repeats.forget_sent_forms()
    assert SentForm.objects.count() == 1


def test_text_kept_over_a_sign_in_still_notices_a_colleagues_change(teacher, lesson):
    browser = Browser(teacher)
    form = browser.form(editor(lesson), "Save").fill(text="\r\nMine <b>&amp;</textarea>")
    browser.end_session()
    answer = form.send()
    lesson.title = "Theirs"
    lesson.save()
    again = browser.form(browser.sign_in(answer, teacher), "Save")
    assert again.values["text"] == form.values["text"]
    again.send()
    lesson.refresh_from_db()
    assert (lesson.title, lesson.text) == ("Theirs", "Mine <b>&amp;</textarea>")


def test_quiz_answers_wait_for_their_own_student_only(student, lesson):
    classmate = create_person("classmate", "student")
    lesson.course.students.add(classmate)
    address = add_quiz(lesson).get_absolute_url()
    for person, expected in ((classmate, []), (student, ["1"])):
        browser = Browser(type(student).objects.get(pk=student.pk))
        form = browser.form(address, "Check").fill(**{"answer-0": 1})
        browser.end_session()
        page = browser.sign_in(form.send(), person)
        assert browser.form(page, "Check").values["answer-0"] == expected


def test_a_password_is_never_kept(student):
    browser = Browser(student)
    form = browser.form("/accounts/password/", "Save").fill(old_password="an old secret")
    browser.end_session()
    form.send()
    assert "secret" not in str(dict(browser.session))


def test_a_form_in_another_tab_survives_signing_in_again(teacher, lesson):
    browser = Browser(teacher)
    form = browser.form(editor(lesson), "Save").fill(text="Written before lunch")
    browser.end_session()
    browser.sign_in(browser.get("/"), teacher)
    assert browser.form(form.send(follow=True), "Save").values["text"] == ["Written before lunch"]


def test_htmx_is_sent_to_the_sign_in_page_and_not_given_it(student):
    browser, obj = Browser(student), add_object("Sets")
    form = browser.form("/library/", "Bookmark")
    browser.end_session()
    answer = form.send(headers={"HX-Request": "true"})
    assert answer["HX-Redirect"] == "/accounts/login/?next=/library/"
    assert Browser(student).get(f"/objects/{obj.pk}/mark/")["Location"] == obj.get_absolute_url()


def test_text_for_a_deleted_lesson_is_shown_to_copy(teacher, lesson):
    form = Browser(teacher).form(editor(lesson), "Save").fill(text="An hour of work")
    lesson.delete()
    answer = form.send()
    assert answer.status_code == 404
    assert "An hour of work" in answer.text


@pytest.mark.parametrize("label", ["Add a link or a file", "Add a quiz"])
def test_lesson_text_waits_unpublished_while_something_is_added(teacher, lesson, label):
    browser = Browser(teacher)
    assert browser.form(editor(lesson), label).fill(text="Half written").send().status_code == 302
    lesson.refresh_from_db()
    assert lesson.text == ""
    assert browser.form(editor(lesson), "Save").values["text"] == ["Half written"]


def test_blocking_for_one_student_says_first_that_it_is_for_the_class(teacher, student, lesson):
    browser, course = Browser(teacher), lesson.course
    page = f"/courses/{course.pk}/queue/?q=sets&student={student.pk}"
    question = browser.form(page, "Block").send()
    assert "whole class" in question.text
    assert not course.decisions.exists()
    browser.form(question, "Block for the whole class").send()
    assert list(course.decisions.values_list("verdict", "student")) == [("block", None)]
