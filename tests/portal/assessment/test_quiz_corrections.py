"""Editing a quiz that students have taken, or are taking."""

import pytest

from portal.assessment.attempts import submit_attempt
from portal.recommendations.recommendations import recommend
from tests.builders import add_course, add_object, api_client, opens, teach
from tests.forms import Browser

CAPITAL = {"text": "Capital of France?", "answers": ["Lyon", "Pariss", "Nice"], "right": [0]}
TRUE = {"text": "Is ice cold?", "answers": ["Yes", "No"], "right": [0]}
FALSE = {"text": "Is fire cold?", "answers": ["Yes", "No"], "right": [1]}


@pytest.fixture
def quiz(teacher, student):
    sets = add_object("Sets")
    opens(student, sets, progress=1)
    lesson = teach(add_course(teacher, [student]), add_object("Graphs", requires=["Sets"]))
    return lesson.quizzes.create(title="Q", pass_mark=100, questions=[CAPITAL, TRUE, FALSE])


@pytest.fixture
def editor(teacher, quiz):
    """Opens the editor. Its result takes (text, answers) by box, and saves."""

    def open_editor():
        lesson = quiz.lesson
        page = f"/courses/{lesson.course_id}/edit/{lesson.pk}/quizzes/{quiz.pk}/"
        form = Browser(teacher).form(page, "Save")

        def save(boxes, **fields):
            for at, written in boxes.items():
                form.fill(
                    **dict(zip((f"form-{at}-text", f"form-{at}-answers"), written, strict=False))
                )
            answer = form.fill(**fields).send()
            quiz.refresh_from_db()
            return answer

        return save

    return open_editor


def marks(student):
    return [is_right for _text, is_right in student.attempts.get().marks]


@pytest.mark.parametrize(
    ("chosen", "answers", "is_right"),
    [
        (1, "Lyon\n* Pariss\nNice", True),
        (0, "Lyon\n* Pariss\nNice", False),
        (1, "Lyon\n* Paris\nNice", True),
        (1, "* Paris\nNice\nLille\nLyon", True),
        (0, "* Paris\nNice\nLille\nLyon", False),
        (0, "* The second city\nThe first\nThe fifth", True),
        # Nobody could have chosen these, so the marks stay.
        (2, "Lyon\nPariss\n* Versailles", False),
        (0, "Lyon\nPariss\nNice\n* Versailles", True),
    ],
)
def test_a_corrected_key_applies_whatever_was_reworded(
    student, quiz, editor, chosen, answers, is_right
):
    submit_attempt(student, quiz, [[chosen], [0], [1]])
    editor()({0: ("Which city governs France?", answers), 1: ("Ice is cold.",)})
    assert marks(student) == [is_right, True, True]
    assert student.attempts.get().passed == is_right


def test_another_number_is_another_answer(student, quiz, editor):
    editor()({0: ("When?", "* 1066\n1914")})
    submit_attempt(student, quiz, [[1], [0], [1]])
    editor()({0: ("When?", "1066\n* 1918")})
    assert marks(student) == [False, True, True]


def test_questions_moved_between_boxes_keep_their_marks(student, quiz, editor):
    submit_attempt(student, quiz, [[0], [0], [1]])
    editor()({1: ("Is fire cold?", "Yes\n* No"), 2: ("Is ice cold?", "* Yes\nNo")})
    assert marks(student) == [True] * 3


def test_a_new_question_does_not_inherit_a_removed_ones_answers(student, quiz, editor):
    submit_attempt(student, quiz, [[0], [0], [1]])
    editor()({2: ("", "")})
    editor()({2: ("Is fire hot?", "* Yes\nNo")})
    assert marks(student) == [True] * 3


def test_a_student_who_fails_by_remarking_is_sent_to_the_prerequisites(student, quiz, editor):
    submit_attempt(student, quiz, [[0], [0], [1]])
    editor()({0: (CAPITAL["text"], "Lyon\n* Pariss\nNice")})
    assert recommend(student)[0].reason == (
        "You have not yet passed the quiz “Q”, and this is a prerequisite for it."
    )


def answered(student, quiz):
    form = Browser(student).form(quiz.get_absolute_url(), "Check")
    return form.fill(**{"answer-0": 1, "answer-1": 0, "answer-2": 1})


def test_rewording_does_not_disturb_those_who_are_answering(student, quiz, editor):
    form, app = answered(student, quiz), api_client(student)
    version = app.get(f"/api/v1/quizzes/{quiz.pk}/").json()["version"]
    editor()({0: ("The capital of France?", "Lyon\n* Paris\nNice")})
    assert "You passed" in form.send(follow=True).text
    attempt = {"version": version, "chosen": [[1], [0], [0]]}
    answer = app.post(f"/api/v1/quizzes/{quiz.pk}/attempts/", attempt, "application/json")
    assert answer.json()["right"] == [True, True, False]


def test_after_a_new_question_their_answers_are_kept_to_check(student, quiz, editor):
    form = answered(student, quiz)
    editor()({0: (CAPITAL["text"], "* Paris\nNice\nLyon"), 3: ("New?", "* Yes\nNo")})
    page = form.send()
    assert not student.attempts.exists()
    form.browser.form(page, "Check").send()
    assert marks(student) == [True, True, True, False]


def test_co_teachers_edits_to_different_questions_are_all_kept(quiz, editor):
    mine, theirs = editor(), editor()
    theirs({0: ("Theirs?",), 1: ("", ""), 2: ("", ""), 3: ("Added?", "* A\nB")}, pass_mark=50)
    assert mine({2: ("Edited?",), 3: ("Mine?", "* C\nD")}).status_code == 302
    assert [one["text"] for one in quiz.questions] == ["Theirs?", "Edited?", "Mine?", "Added?"]
    assert (quiz.pass_mark, quiz.questions[1]["answers"]) == (50, ["Yes", "No"])


def test_edits_to_one_question_show_both_versions(quiz, editor):
    mine, theirs = editor(), editor()
    theirs({1: ("Theirs?",)})
    page = mine({1: ("Mine?",)}).text
    assert ("Theirs?" in page, "Mine?" in page, quiz.questions[1]["text"]) == (
        True,
        True,
        "Theirs?",
    )


def test_a_hidden_quiz_is_for_its_teachers_alone(teacher, student, quiz, editor):
    editor()({}, title="Final exam", is_hidden="on")
    course = f"/courses/{quiz.lesson.course_id}/"
    for person, status in ((student, 404), (teacher, 200)):
        browser, app = Browser(person), api_client(person)
        assert browser.get(quiz.get_absolute_url()).status_code == status
        assert app.get(f"/api/v1/quizzes/{quiz.pk}/").status_code == status
        for listing in (browser.get(course), app.get(f"/api/v1{course}")):
            assert ("Final exam" in listing.text) == (status == 200)


def test_an_apps_double_tap_is_one_attempt(student, quiz):
    app, url = api_client(student), f"/api/v1/quizzes/{quiz.pk}/"
    attempt = {"version": app.get(url).json()["version"], "chosen": [[1], [0], [0]]}
    first, second = (app.post(f"{url}attempts/", attempt, "application/json") for _ in range(2))
    assert (first.json(), student.attempts.count()) == (second.json(), 1)
