"""A teacher's figures agree with what each student did and sees."""

from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from portal.activity.events import NewEvent, record_now, save_events
from portal.progress.class_progress import ClassProgress
from tests.builders import (
    add_course,
    add_object,
    add_student,
    browser_of,
    listed,
    opens,
    rule,
    teach,
)


@pytest.fixture
def course(teacher, student):
    return add_course(teacher, [student])


def opens_at(student, obj, *moments):
    save_events([NewEvent(student.pk, obj.pk, int(one.timestamp() * 1000)) for one in moments])


def test_work_after_a_pin_counts_though_the_object_was_opened_before(course, student):
    opens(student, sets := add_object("Sets"), progress=0.9)
    rule(course, "pin", sets)
    assert [tally[1:] for tally in ClassProgress(course).by_suggestion()] == [(1, 0, 0)]
    assert ClassProgress(course).by_week()[-1][1] == 0
    record_now(student, sets, 0.1)
    assert ClassProgress(course).learners[student.pk].uses[sets.pk].progress == 0.1
    record_now(student, sets, 1)
    assert [tally[1:] for tally in ClassProgress(course).by_suggestion()] == [(1, 1, 0)]
    assert ClassProgress(course).by_week()[-1][1] == 1


def test_an_approval_for_one_student_shows_nothing_of_a_classmate(course, student):
    course.students.add(classmate := add_student())
    rule(course, "approve", sets := add_object("Sets"), student=student)
    record_now(classmate, sets, 1)
    assert ClassProgress(course).learners[classmate.pk].last_active is None


@pytest.mark.parametrize(("case", "total"), [("finished its twin", 2), ("its twin is blocked", 1)])
def test_duplicates_count_alike_for_student_and_teacher(course, teacher, student, case, total):
    sets, twin = (add_object("Sets", repository=name, url="https://a.test/") for name in "AB")
    teach(course, twin, maps := add_object("Maps"))
    opens(student, maps, progress=1)
    if case == "finished its twin":
        opens(student, sets, progress=1)
    else:
        rule(course, "block", sets)
    assert f"{total} of {total}" in browser_of(student).get(course.get_absolute_url()).text
    assert ClassProgress(course).table()[1][-1] == 100


@pytest.mark.parametrize(
    ("hours", "is_stuck"), [((23, 25, 49), False), ((7, 9, 33), True), ((-90, -60, 9), False)]
)
def test_three_days_are_the_schools_days_since_joining(course, student, settings, hours, is_stuck):
    settings.TIME_ZONE = "America/Los_Angeles"
    start = datetime(2026, 1, 12, tzinfo=UTC)
    course.enrolments.update(joined_at=start)
    teach(course, sets := add_object("Sets"))
    opens_at(student, sets, *(start + timedelta(hours=hour) for hour in hours))
    assert bool(ClassProgress(course).stuck()) == is_stuck


def test_someone_who_never_signed_in_is_inactive_from_the_start(course, teacher, student):
    student.last_login = timezone.now()
    student.save()
    course.students.add(absent := add_student())
    page = browser_of(teacher).get(f"/courses/{course.pk}/progress/")
    assert [one.enrolment.student for one in page.context["inactive"]] == [absent]
    assert "Has never signed in" in page.text


@pytest.mark.parametrize("verdict", ["block", "reject"])
def test_a_new_courses_pin_beats_an_archived_courses_verdict(course, teacher, student, verdict):
    sets, maps = add_object("Sets"), add_object("Maps")
    rule(add_course(teacher, [student], state="archived"), verdict, sets, maps)
    rule(course, "pin", sets)
    client = browser_of(student)
    assert (listed(student), listed(student, course=course)) == (["Sets"], ["Sets"])
    assert "Sets" in client.get("/library/").text
    assert client.get(maps.get_absolute_url()).status_code == (404 if verdict == "block" else 200)


@pytest.mark.parametrize("query", ["", "?in_course"])
def test_a_pin_that_a_current_course_blocks_is_told_with_its_cause(course, teacher, student, query):
    rule(add_course(teacher, [student]), "block", sets := add_object("Sets"))
    client, base = browser_of(teacher), f"/courses/{course.pk}"
    pinned = client.post(
        f"{base}/queue/decide/", {"verdict": "pin", "object": sets.pk}, follow=True
    )
    assert "another course has blocked it for 1 of these students" in pinned.text
    answer = client.get(f"{base}/people/{student.pk}/why/{sets.pk}/{query}").context["answer"]
    assert answer == "It is ruled out. The teacher of another of their courses blocked it."
