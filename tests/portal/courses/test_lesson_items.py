"""A lesson's resources and quizzes share one order, and count alike towards finishing it."""

from bs4 import BeautifulSoup
from django.template.loader import get_template

from portal.assessment.attempts import submit_attempt
from portal.courses.editing import add_materials, copy_course
from portal.courses.models import LessonItem
from portal.progress.class_progress import ClassProgress
from portal.progress.outline import RESULT_LOADERS
from tests.builders import add_course, add_object, add_quiz, browser_of, opens, teach


def titles_on(page):
    return [link.text for link in BeautifulSoup(page.text, "lxml").select(".materials li a")]


def test_a_teacher_can_put_a_quiz_between_resources(student, teacher):
    course = add_course(teacher, [student])
    lesson = teach(course, add_object("First"))
    quiz = add_quiz(lesson, title="Check")
    add_materials(lesson, [add_object("Second")])
    editor = f"/courses/{course.pk}/edit/{lesson.pk}/"
    assert titles_on(browser_of(teacher).get(editor)) == ["First", "Second", "Check"]

    browser_of(teacher).post(f"{editor}materials/", {"up": quiz.key})
    moved = ["First", "Check", "Second"]
    assert titles_on(browser_of(teacher).get(editor)) == moved
    assert titles_on(browser_of(student).get(lesson.get_absolute_url())) == moved
    assert list(map(str, copy_course(teacher, course).lessons.get().items())) == moved


def test_student_and_teacher_agree_that_a_lesson_needs_its_quiz_too(student, teacher):
    course, obj = add_course(teacher, [student]), add_object("Sets")
    quiz = add_quiz(teach(course, obj))

    def finished():
        page = browser_of(student).get(course.get_absolute_url())
        return page.context["completion"].is_finished, ClassProgress(course).by_lesson()[0].done

    opens(student, obj, progress=1)
    assert finished() == (False, 0)
    submit_attempt(student, quiz, [[0], [0, 1]])
    assert finished() == (True, 1)


def test_every_kind_of_item_has_its_results_and_its_rows():
    kinds = LessonItem.__subclasses__()
    assert set(kinds) == RESULT_LOADERS.keys()
    for kind in kinds:
        for folder in ("progress", "teaching"):
            assert get_template(f"{folder}/items/{kind._meta.model_name}.html")
