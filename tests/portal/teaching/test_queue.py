import pytest

from portal.activity.dismissals import dismiss
from portal.catalogue.saving import save_repository
from portal.courses.access import visible_objects
from portal.courses.decisions import Scope
from portal.courses.members import join_course, set_group
from portal.curation.link_checks import settle_link_reports
from portal.recommendations.recommendations import recommend
from portal.teaching.alerts import alerts_for
from portal.teaching.queue import queue_for
from tests.builders import (
    add_course,
    add_object,
    add_student,
    api_client,
    browser_of,
    crowd_opens,
    listed,
    opens,
    rebuild,
    rule,
    set_profile,
    set_site,
    teach,
)


@pytest.fixture
def objects(db):
    maths = {name: add_object(name, "Maths > Sets") for name in ("a", "b", "lesson")}
    return maths | {"clay": add_object("clay", "Art")}


@pytest.fixture
def classmate(db):
    return add_student()


@pytest.fixture
def course(objects, teacher, student, classmate):
    course = add_course(teacher, [student, classmate], ["Maths"])
    teach(course, objects["lesson"])
    set_group(course, course.enrolments.filter(student=student), "Blue")
    opens(classmate, objects["a"])
    crowd_opens(3, objects["clay"])
    rebuild()
    return course


@pytest.fixture
def post(course, teacher):
    def post(action, query="", **data):
        url = f"/courses/{course.pk}/queue/{action}/{query}"
        return browser_of(teacher).post(url, data, follow=True)

    return post


def queued(course, **whom):
    course.refresh_from_db()
    queue = queue_for(course.teachers.get(), Scope(course, **whom))
    return [(entry.object.identifier, entry.reach) for entry in queue.suggestions]


def library(person):
    return set(visible_objects(person).values_list("identifier", flat=True))


def test_the_queue_holds_what_is_on_topic_and_in_no_lesson_by_reach(course, classmate):
    assert queued(course) == [("b", 2), ("a", 1)]
    assert queued(course, student=classmate) == [("b", 1)]
    assert sorted(queued(course, group=course.groups.get())) == [("a", 1), ("b", 1)]


def test_a_student_who_has_just_joined_counts_before_any_rebuild(course):
    join_course(add_student(), course)
    assert queued(course) == [("b", 3), ("a", 2)]


def test_a_class_whose_mind_is_elsewhere_still_has_a_queue(teacher, student):
    art = [add_object(f"art {n}", "Art") for n in range(60)]
    add_object("sets", "Maths")
    crowd_opens(3, *art)
    set_profile(student, ["Art"])
    course = add_course(teacher, [student], ["Maths"])
    rebuild()
    assert "sets" not in listed(student, limit=30)
    assert queued(course) == [("sets", 1)]


def test_a_course_shows_only_what_was_approved(course, objects, student, post):
    assert listed(student, course=course) == []
    post("decide", verdict="approve", object=objects["b"].pk)
    assert listed(student, course=course) == ["b"]
    assert queued(course) == [("a", 1)]
    opens(student, objects["b"])
    assert listed(student, course=course) == ["b"]
    assert "b" not in listed(student)


def test_a_rejection_leaves_the_class_s_lists_until_it_is_undone(course, objects, student, post):
    post("decide", verdict="reject", object=[objects["a"].pk, objects["b"].pk])
    rebuild()
    assert {"a", "b"}.isdisjoint(listed(student))
    assert "a" in listed(add_student())
    assert "a" in library(student)
    post("undo")
    assert {"a", "b"} <= set(listed(student))
    assert queued(course) == [("b", 2), ("a", 1)]


@pytest.mark.parametrize(
    ("decisions", "student_sees", "classmate_sees"),
    [
        ("approve group", True, False),
        ("approve student", True, False),
        ("approve course, reject student", False, True),
        ("reject student, approve course", False, True),
        ("reject group, pin course", False, True),
        ("reject course, approve group", True, False),
        ("approve student, reject course", False, False),
        ("reject group, approve student", True, False),
    ],
)
def test_decisions_for_the_course_a_group_and_a_student(
    course, objects, student, classmate, post, decisions, student_sees, classmate_sees
):
    scopes = {
        "course": "",
        "group": f"?group={course.groups.get().pk}",
        "student": f"?student={student.pk}",
    }
    for verdict, scope in map(str.split, decisions.split(", ")):
        post("decide", scopes[scope], verdict=verdict, object=objects["b"].pk)
    sees = [listed(person, course=course) == ["b"] for person in (student, classmate)]
    assert sees == [student_sees, classmate_sees]


def test_a_pin_comes_first_with_its_note_until_it_is_finished(course, objects, student, post):
    opens(student, objects["clay"], progress=0.2)
    post("decide", verdict="approve", object=objects["clay"].pk)
    post("decide", verdict="pin", object=objects["clay"].pk, note="For <b>Friday</b>")
    first = recommend(student)[0]
    assert (first.object.identifier, first.reason) == ("clay", "Your teacher pinned it for you.")
    home = browser_of(student).get("/").text
    assert "For &lt;b&gt;Friday" in home
    assert home.count(f'href="/objects/{objects["clay"].pk}/"') == 1
    opens(student, objects["clay"], progress=1)
    assert "clay" not in listed(student)
    post("undo")
    assert listed(student, course=course) == ["clay"]


def test_a_block_hides_an_object_and_its_copies_everywhere(course, student, post):
    first = add_object("first", "Maths", url="https://a.test/x")
    copy = add_object("copy", "Maths", "Other", url="https://a.test/x")
    post("decide", verdict="block", object=copy.pk)
    assert {"first", "copy"}.isdisjoint({*library(student), *listed(student)})
    assert browser_of(student).get(first.get_absolute_url()).status_code == 404
    assert api_client(student).get("/api/v1/objects/?q=first").json()["count"] == 0
    assert "Undo the block first" in post("decide", verdict="approve", object=copy.pk).text
    assert "first" in library(add_student())


def test_a_teacher_may_trust_a_repository_or_review_afterwards(course, objects, student):
    trusted = add_object("trusted", "Maths", "Museum")
    add_object("off topic", "Art", "Museum")
    course.trusted.add(trusted.repository)
    assert listed(student, course=course) == ["trusted"]
    course.review = "afterwards"
    course.save()
    rule(course, "reject", objects["a"])
    assert set(listed(student, course=course)) == {"trusted", "b"}


def test_the_site_setting_limits_every_list(course, objects, teacher, student):
    set_site(approved_only=True)
    course.review = "afterwards"
    course.save()
    rule(course, "approve", objects["b"])
    rebuild()
    assert set(listed(student)) == library(student) == {"lesson", "b"}
    assert listed(student, course=course) == ["b"]
    assert listed(add_student()) == []
    for url in ("/", "/library/", objects["b"].get_absolute_url()):
        assert f'"/objects/{objects["a"].pk}/"' not in browser_of(student).get(url).text
    assert ("a", 1) in queued(course)
    assert "clay" in library(teacher)


def test_a_teachers_choice_defeats_the_cost_but_never_visibility(course, objects, student):
    rule(course, "approve", objects["a"], objects["b"])
    add_object("a", cost="yes")
    add_object("b", visibility="teachers")
    assert listed(student, course=course) == ["a"]


def test_teachers_learn_when_an_approved_object_changes_or_dies(course, objects, student, post):
    def problems():
        return {a.object.identifier: a.problems for a in alerts_for([course.pk])[course.pk]}

    rule(course, "approve", objects["a"], objects["b"], objects["clay"])
    add_object("clay", "Art > Pots")
    assert problems() == {}

    add_object("a", "Maths", title="Other", url="https://a.test/new")
    dismiss(student, objects["b"], "dead")
    settle_link_reports(objects["clay"], is_dead=True)
    assert problems() == {
        "a": ["Its title has changed.", "Its link has changed."],
        "b": ["A student reported its link as dead."],
        "clay": ["Its link is dead."],
    }
    assert "3 resources need another look" in browser_of(course.teachers.get()).get("/").text
    post("decide", keep=objects["a"].pk), post("decide", keep=objects["b"].pk)
    post("decide", verdict="reject", object=objects["clay"].pk)
    assert problems() == {}

    repository = objects["a"].repository
    repository.is_enabled = False
    save_repository(repository)
    assert problems() == {name: ["It has left the catalogue."] for name in ("a", "b", "lesson")}
