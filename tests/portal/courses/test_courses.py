import csv
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from portal.accounts.models import Role, User
from portal.accounts.people import create_person
from portal.activity.clock import milliseconds
from portal.activity.dismissals import dismiss
from portal.activity.events import NewEvent, record_now, save_events
from portal.assessment.attempts import submit_attempt
from portal.courses.models import Course
from portal.progress.class_progress import ClassProgress
from portal.recommendations.recommendations import recommend
from tests.builders import (
    add_course,
    add_object,
    add_quiz,
    add_student,
    browser_of,
    listed,
    opens,
    rule,
    set_site,
    subject,
    teach,
)
from tests.forms import Browser

ACCOUNT = {
    "name": "N",
    "username": "new",
    "password1": "a long phrase",
    "password2": "a long phrase",
}


def test_a_teacher_builds_orders_and_publishes_a_course(teacher, student):
    a, b = add_object("a", "Maths"), add_object("b", "Maths")
    client = browser_of(teacher)
    assert (
        "no subject"
        in client.post("/courses/new/", {"title": "T", "subjects": "Mths", "review": "first"}).text
    )
    client.post("/courses/new/", {"title": "T", "subjects": "maths", "review": "first"})
    course = Course.objects.get()
    assert [one.pk for one in course.subjects.all()] == [subject("Maths")]
    base = course.get_absolute_url()
    for title in ("Second", "First"):
        client.post(f"{base}edit/", {"title": title, "text": "**Bold**"})
    first = course.lessons.get(title="First")
    client.post(f"{base}edit/", {"up": first.pk})
    for obj in (a, b, a):
        client.post(f"{base}edit/{first.pk}/materials/", {"add": obj.pk})
    client.post(f"{base}edit/{first.pk}/materials/", {"down": first.materials.first().key})

    assert "No open course" in browser_of(student).post("/join/", {"code": course.code}).text
    client.post(f"{base}settings/change/", {"action": "published"})
    browser_of(student).post("/join/", {"code": f" {course.written_code.replace('-', ' ')} "})
    outlines = browser_of(student).get(base).context["outlines"]
    assert [outline.lesson.title for outline in outlines] == ["First", "Second"]
    assert [material.object for material in outlines[0].results] == [b, a]
    assert "<strong>Bold</strong>" in browser_of(student).get(first.get_absolute_url()).text


def test_a_code_makes_only_a_student_and_only_where_the_school_allows(teacher):
    course = add_course(teacher, [])
    wrong = Client().post("/join/", ACCOUNT | {"code": "x", "username": "teacher"})
    assert "already exists" not in wrong.text
    joined = Client().post("/join/", ACCOUNT | {"code": course.code, "role": "admin"})
    assert joined["Location"] == "/welcome/"
    assert course.students.get().role == Role.STUDENT

    set_site(allows_sign_up=False)
    Client().post("/join/", ACCOUNT | {"code": course.code, "username": "other"})
    browser_of(teacher).post(
        f"/courses/{course.pk}/people/membership/", {"code": "none", "confirmed": 1}
    )
    for code in (course.code, "-"):
        browser_of(add_student()).post("/join/", {"code": code})
    assert course.students.count() == 1
    assert not User.objects.filter(username="other").exists()


def test_a_copy_has_the_content_and_nobody_else(teacher, student):
    a, b = add_object("a", "Maths"), add_object("b")
    course = add_course(teacher, [student], ["Maths"])
    add_quiz(teach(course, b, a), ["Maths"])
    rule(course, "block", b), rule(course, "pin", a, student=student, note="For you")
    browser_of(teacher).post(f"/courses/{course.pk}/settings/change/", {"action": "copy"})
    copy = Course.objects.latest("pk")
    assert (copy.state, copy.students.count(), copy.subjects.count()) == ("draft", 0, 1)
    assert copy.code not in ("", course.code)
    assert list(copy.decisions.values_list("verdict", flat=True)) == ["block"]
    for lesson in (copy.lessons.get(), course.lessons.get()):
        assert [material.object for material in lesson.materials.all()] == [b, a]
        assert lesson.quizzes.get().subjects.count() == 1


def test_a_draft_argues_nothing_and_an_archive_keeps_only_its_rejections(teacher, student):
    add_object("a", "Maths"), add_object("b", "Maths")
    course = add_course(teacher, [student], ["Maths"])
    rule(course, "reject", add_object("c", "Maths"))
    url = f"/courses/{course.pk}/settings/change/"
    browser_of(teacher).post(url, {"action": "delete"})
    for state, expected in (("published", ["a", "b"]), ("draft", []), ("archived", [])):
        browser_of(teacher).post(url, {"action": state})
        assert listed(student) == expected
    browser_of(student).post("/welcome/", {"interests": subject("Maths")})
    assert listed(student) == ["a", "b"]
    assert browser_of(student).get(course.get_absolute_url()).status_code == 200


def test_co_teachers_come_and_go_but_one_stays(teacher, student):
    course, colleague = add_course(teacher, []), create_person("colleague", Role.TEACHER)
    url = f"/courses/{course.pk}/people/membership/"
    assert browser_of(teacher).post(url, {"add_teacher": student.pk}).status_code == 404
    browser_of(teacher).post(url, {"add_teacher": colleague.pk})
    for person in (teacher, colleague):
        browser_of(colleague).post(url, {"remove_teacher": person.pk, "confirmed": 1})
    assert course.teachers.get() == colleague


def questions(*written):
    form = {
        "form-TOTAL_FORMS": len(written),
        "form-INITIAL_FORMS": 0,
        "title": "Q",
        "pass_mark": 70,
    }
    for at, (text, answers) in enumerate(written):
        form |= {f"form-{at}-text": text, f"form-{at}-answers": answers}
    return form


def test_a_quiz_is_written_checked_and_comes_back_as_it_was(teacher):
    lesson = teach(add_course(teacher, []))
    base, client = f"/courses/{lesson.course_id}/edit/{lesson.pk}/quizzes", browser_of(teacher)
    for written, problem in (
        (("A?", "x\ny"), "Put * and a space"),
        (("A?", "* x"), "from 2 to 12"),
        (("", ""), "at least one question"),
    ):
        assert problem in client.post(f"{base}/new/", questions(written)).text
    client.post(f"{base}/new/", questions(("Times?", "\\t\r\n\r\n* *\r\n*args\r\n\\* b"), ("", "")))
    quiz = lesson.quizzes.get()
    (question,) = quiz.questions
    assert (question["answers"], question["right"]) == (["\\t", "*", "*args", "* b"], [1])
    assert Browser(teacher).form(f"{base}/{quiz.pk}/", "Save").send().status_code == 302
    assert lesson.quizzes.get().questions == [question]


def take(student, quiz, *chosen):
    client, url = browser_of(student), quiz.get_absolute_url()
    form = {f"answer-{at}": answers for at, answers in enumerate(chosen)}
    return client.post(url, form | {"version": client.get(url).context["version"]}, follow=True)


def test_a_failed_quiz_argues_for_the_prerequisite_and_says_so(teacher, student):
    sets = add_object("Sets", "Maths > Sets")
    graphs = add_object("Graphs", "Maths > Graphs", requires=["Sets"])
    lesson = teach(add_course(teacher, [student]), graphs, add_object("Clay", "Art"))
    quiz = add_quiz(lesson, ["Maths > Graphs"], "Edges")
    opens(student, sets, graphs, progress=1)
    assert "You scored 50%" in take(student, quiz, [0], [0, 1, 2]).text
    assert [recommendation.reason for recommendation in recommend(student)[:2]] == [
        "You have not yet passed the quiz “Edges”, and this is a prerequisite for it.",
        "You have not yet passed the quiz “Edges”, and this covers its subject.",
    ]
    record_now(student, sets)
    assert listed(student) == ["Graphs", "Clay"]
    assert "You passed" in take(student, quiz, [0], [1, 0]).text
    take(student, quiz, [1], [])
    assert listed(student) == ["Clay"]


@pytest.fixture
def term(teacher):
    keen, failing, puzzled, looping, absent = people = [add_student() for _ in range(5)]
    User.objects.filter(pk=keen.pk).update(name="=cmd()")
    a, b, extra = (add_object(name) for name in ("a", "b", "extra"))
    course = add_course(teacher, people)
    course.enrolments.update(joined_at=timezone.now() - timedelta(days=60))
    quiz = add_quiz(teach(course, a, b))
    opens(puzzled, extra)
    rule(course, "approve", extra)
    for obj in (a, b, extra):
        record_now(keen, obj, 1)
    submit_attempt(keen, quiz, [[0], [0, 1]]), submit_attempt(failing, quiz, [[0], []])
    record_now(puzzled, a, 0.3), dismiss(puzzled, b, "too_hard")
    days = (milliseconds(timezone.now() - timedelta(days=ago)) for ago in (8, 9, 10))
    save_events([NewEvent(looping.pk, a.pk, time) for time in days])
    record_now(absent, add_object("elsewhere"), 1)
    return course, people


def test_charts_count_progress_and_find_who_is_stuck_or_inactive(term):
    course, (_keen, failing, puzzled, looping, absent) = term
    insights = ClassProgress(course)
    assert [tally[1:] for tally in insights.by_lesson()] == [(5, 1, 3)]
    assert [tally[1:] for tally in insights.by_quiz()] == [(5, 1, 1)]
    assert [tally[1:] for tally in insights.by_suggestion()] == [(4, 1, 0)]
    assert [count for _end, count in insights.by_week()][-3:] == [0, 1, 3]
    assert {one.enrolment.student for one in insights.stuck()} == {failing, puzzled, looping}
    assert [one.enrolment.student for one in insights.inactive()] == [absent]


def test_the_export_has_a_row_for_each_student_and_no_formula(term, teacher):
    course, (keen, *_others) = term
    text = browser_of(teacher).get(f"/courses/{course.pk}/progress/export/").text
    rows = {row["Username"]: row for row in csv.DictReader(text[1:].splitlines())}
    assert len(rows) == 5
    wanted = ("Name", "Resources finished", "Suggestions taken", "A lesson (%)", "A quiz (%)")
    assert [rows[keen.username][name] for name in wanted] == ["'=cmd()", "2", "1", "100", "100"]


def test_correcting_a_quiz_marks_it_again_and_each_quiz_keeps_its_refreshers(teacher, student):
    lesson = teach(add_course(teacher, [student]), sets := add_object("Sets"))
    first, second = add_quiz(lesson, title="First"), add_quiz(lesson, title="Second")
    opens(student, sets, progress=1)
    submit_attempt(student, first, [[1], []]), submit_attempt(student, second, [[1], [0, 1]])
    form = questions(("One?", "Yes\n* No"), ("Several?", "* A\n* B\nC"))
    browser_of(teacher).post(
        f"/courses/{lesson.course_id}/edit/{lesson.pk}/quizzes/{second.pk}/", form
    )
    assert list(student.attempts.values_list("percent", "passed")) == [(0, False), (100, True)]
    assert "“First”" in recommend(student)[0].reason


def test_a_lesson_relates_only_what_the_course_allows(teacher, student):
    sets, graphs, _other = (add_object(name, "Maths") for name in ("Sets", "Graphs", "Other"))
    lesson = teach(course := add_course(teacher, [student]), sets)
    rule(course, "approve", graphs)
    related = browser_of(student).get(lesson.get_absolute_url()).context["related"]
    assert [recommendation.object for recommendation in related] == [graphs]
