"""What a teacher may read of a student's arguments."""

import pytest

from portal.accounts.models import Role
from portal.accounts.people import create_person
from portal.activity.dismissals import dismiss
from portal.assessment.attempts import submit_attempt
from portal.progress.class_progress import ClassProgress
from portal.recommendations.recommendations import explain
from tests.builders import (
    add_course,
    add_object,
    add_quiz,
    browser_of,
    crowd_opens,
    opens,
    rebuild,
    rule,
    set_profile,
    teach,
)

PRIVATE = "From their own activity."


@pytest.fixture
def course_and_objects(teacher, student):
    sets, graphs, worry = (add_object(name, "Maths") for name in ("Sets", "Graphs", "Worry"))
    diary = add_object("Coping with grief", "Wellbeing", visibility="everyone")
    crowd_opens(4, diary, worry)
    crowd_opens(4, sets, graphs)
    course = add_course(teacher, [student], ["Maths"])
    teach(course, sets)
    set_profile(student, ["Maths"])
    opens(student, sets, progress=1)
    opens(student, diary, rating=5)
    rebuild()
    return course, {obj.identifier: obj for obj in (sets, graphs, worry, diary)}


def why_not(course, student, obj, query=""):
    url = f"/courses/{course.pk}/people/{student.pk}/why/{obj.pk}/{query}"
    return browser_of(course.teachers.get()).get(url)


def test_activity_outside_the_teachers_courses_is_named_on_no_page(
    course_and_objects, teacher, student
):
    course, objects = course_and_objects
    assert (
        "Coping with grief" in browser_of(student).get(f"/objects/{objects['Worry'].pk}/why/").text
    )
    pages = ["queue/", f"queue/?student={student.pk}", f"people/{student.pk}/"]
    pages += [f"people/{student.pk}/why/{objects[name].pk}/" for name in ("Worry", "Graphs")]
    for page in pages:
        text = browser_of(teacher).get(f"/courses/{course.pk}/{page}").text
        assert not any(word in text for word in ("grief", "Wellbeing", "rated highly")), page
        assert PRIVATE in text or page == f"people/{student.pk}/", page
    assert "grief" not in browser_of(teacher).get(f"/courses/{course.pk}/progress/export/").text


def test_activity_inside_them_is_told_and_the_arguments_still_add_up(course_and_objects, student):
    course, objects = course_and_objects
    recommendation = why_not(course, student, objects["Graphs"]).context["recommendation"]
    texts = [argument.text for argument in recommendation.arguments]
    assert "4 learners went on to this after “Sets”, which you finished." in texts
    assert "It is about Maths, one of your interests." in texts
    assert texts.count(PRIVATE) <= 2
    assert recommendation.score == explain(student, objects["Graphs"]).score
    assert sum(a.contribution for a in recommendation.arguments) == pytest.approx(
        recommendation.score
    )


def test_another_teachers_quiz_and_a_dismissal_stay_private(course_and_objects, student):
    course, objects = course_and_objects
    other = add_course(create_person("colleague", Role.TEACHER), [student])
    submit_attempt(student, add_quiz(teach(other, objects["Worry"]), title="Remedial"), [[], []])
    dismiss(student, objects["Graphs"], "too_hard")
    assert "Remedial" in explain(student, objects["Worry"]).reason
    assert "Remedial" not in why_not(course, student, objects["Worry"]).text
    assert (
        why_not(course, student, objects["Graphs"]).context["answer"]
        == f"It is ruled out. {PRIVATE}"
    )


def test_why_not_answers_for_any_object(course_and_objects, student):
    course, objects = course_and_objects
    rule(course, "reject", objects["Worry"])
    answers = {
        (objects["Graphs"], ""): "It is number 1 on this list.",
        (objects["Graphs"], "?in_course"): "none has approved it.",
        (objects["Worry"], ""): "Your teacher rejected it for your course.",
        (objects["Sets"], ""): "you have already opened it.",
        (add_object("Key", visibility="teachers"), ""): "It is not available to you.",
        (add_object("Paid", "Maths", cost="yes"), ""): "It costs money.",
        (add_object("Stray", repository="Other"), ""): "No argument speaks for it.",
    }
    for (obj, query), answer in answers.items():
        assert why_not(course, student, obj, query).context["answer"].endswith(answer)


def test_neither_a_draft_nor_an_approval_reveals_earlier_activity(
    course_and_objects, teacher, student
):
    course, objects = course_and_objects
    diary = objects["Coping with grief"]
    draft = add_course(teacher, [student], state="draft")
    teach(draft, diary)
    rule(course, "approve", diary)
    assert (
        student.username
        not in browser_of(teacher).get(f"/courses/{draft.pk}/progress/export/").text
    )
    assert "grief" not in why_not(course, student, objects["Worry"]).text
    assert why_not(course, student, diary).context["answer"] == f"It is ruled out. {PRIVATE}"
    assert ClassProgress(course).learners[student.pk].uses.keys() == {objects["Sets"].pk}


def test_another_teachers_course_is_not_named_and_its_block_spares_a_lesson(
    course_and_objects, teacher, student
):
    course, objects = course_and_objects
    other = add_course(create_person("colleague", Role.TEACHER), [student], ["Recovery"])
    teach(other, add_object("Handout", "Recovery", visibility="lessons"))
    leaflet = add_object("Leaflet", "Recovery")
    rule(other, "block", objects["Sets"], objects["Graphs"])
    pages = browser_of(teacher).get(f"/courses/{course.pk}/people/{student.pk}/").text
    pages += why_not(course, student, leaflet).text
    assert not any(word in pages for word in ("Handout", "Recovery"))
    assert (
        "another of their courses" in why_not(course, student, objects["Graphs"]).context["answer"]
    )
    statuses = [
        browser_of(student).get(objects[n].get_absolute_url()).status_code
        for n in ("Sets", "Graphs")
    ]
    assert statuses == [200, 404]
