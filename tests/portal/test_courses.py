import pytest

from portal.advice.queue import pending_suggestions
from tests.campus import (
    add_course,
    add_object,
    add_student,
    browser_of,
    crowd_opens,
    listed,
    opens,
    rebuild,
)


@pytest.fixture
def objects(db):
    maths = {name: add_object(name, "Maths > Sets") for name in ("a", "b", "lesson")}
    return maths | {"clay": add_object("clay", "Art")}


@pytest.fixture
def course(objects, teacher, student):
    classmate = add_student()
    course = add_course(teacher, [student, classmate], ["Maths"])
    course.lessons.create(position=1, title="One").materials.add(objects["lesson"])
    opens(classmate, objects["a"])
    crowd_opens(3, objects["clay"])
    rebuild()
    return course


def decide(teacher, course, obj, decision):
    url = f"/courses/{course.pk}/queue/{obj.pk}/"
    assert browser_of(teacher).post(url, {"decision": decision}).status_code == 302


def queued(course):
    return [(entry.object.identifier, entry.reach) for entry in pending_suggestions(course)]


def test_the_queue_holds_what_is_on_topic_and_in_no_lesson_by_reach(course):
    assert queued(course) == [("b", 2), ("a", 1)]


def test_a_course_shows_only_what_was_approved(course, objects, teacher, student):
    assert listed(student, course=course) == []
    decide(teacher, course, objects["b"], "approve")
    assert listed(student, course=course) == ["b"]
    assert queued(course) == [("a", 1)]
    opens(student, objects["b"])
    assert listed(student, course=course) == ["b"]
    assert "b" not in listed(student)


def test_a_rejection_leaves_the_class_s_lists_until_it_is_undone(course, objects, teacher, student):
    outsider = add_student()
    decide(teacher, course, objects["a"], "reject")
    rebuild()
    assert "a" not in listed(student)
    assert "a" in listed(outsider)
    decide(teacher, course, objects["a"], "undo")
    assert "a" in listed(student)


def test_a_teachers_choice_defeats_the_cost_but_never_visibility(course, objects, teacher, student):
    decide(teacher, course, objects["a"], "approve")
    decide(teacher, course, objects["b"], "approve")
    add_object("a", cost="yes")
    add_object("b", visibility="teachers")
    assert listed(student, course=course) == ["a"]
