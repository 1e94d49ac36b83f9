import pytest
from django.conf import settings

from agents import deliberation
from agents.plans import PLANS
from portal.core.jobs import REBUILD, enqueue
from portal.core.runner import run_job, run_to_end
from portal.paths.models import Goal
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.recommendations import recommend
from portal.recommendations.snapshots import is_stale
from tests.builders import (
    add_course,
    add_object,
    add_student,
    opens,
    rebuild,
    set_profile,
    shortlisted,
    subject,
)

pytestmark = pytest.mark.django_db


def test_an_empty_portal_rebuilds():
    assert "0 objects, 0 students and 0 events" in rebuild()


def test_shortlists_from_several_jobs_are_the_lists_that_students_get(monkeypatch):
    monkeypatch.setattr(deliberation, "PER_JOB", 2)
    objects = [add_object(f"o{number}", f"Topic {number % 2}") for number in range(8)]
    students = [add_student() for _ in range(5)]
    for start, student in enumerate(students):
        opens(student, *objects[start : start + 3])
    rebuild()
    for student in students:
        shortlist = shortlisted(student)
        assert (
            shortlist
            == [recommendation.object.pk for recommendation in recommend(student, 30)]
            != []
        )


def test_shortlists_hold_the_next_steps_to_goals(teacher):
    chain = [add_object("o0", "Maths > Sets")]
    chain += [add_object(f"o{n}", "Maths > Sets", requires=[f"o{n - 1}"]) for n in (1, 2, 3)]
    others = [add_object(f"p{n}", f"Art > Part {n % 2}", language="fr" * (n < 2)) for n in range(6)]
    students = [add_student() for _ in range(5)]
    for at, student in enumerate(students):
        opens(student, *chain[:at], others[at], progress=1 if at % 2 else 0.5)
    set_profile(students[2], reads=["en"])
    Goal.objects.create(course=add_course(teacher, students[:4]), object=chain[-1])
    for student in students[1:]:
        Goal.objects.create(student=student, subject_id=subject("Art"))
    rebuild()
    for student in students:
        listed = recommend(student, 30)
        assert "goal" in {argument.rule for argument in listed[0].arguments}
        assert shortlisted(student) == [one.object.pk for one in listed]


def test_new_events_and_objects_make_the_snapshot_stale(student):
    obj = add_object("sets")
    assert is_stale()
    rebuild()
    assert not is_stale()
    opens(student, obj)
    assert is_stale()


def test_of_two_rebuilds_at_once_the_later_wins_and_old_files_go(student):
    add_object("sets")
    slow = enqueue(REBUILD)
    run_job(slow.pk, PLANS)
    for _ in range(3):
        rebuild()
    newest = PublishedSnapshot.objects.first()
    assert run_to_end(slow, PLANS).state == "done"
    assert PublishedSnapshot.objects.first() == newest
    rebuild()
    assert len(list((settings.ERGO_HOME / "files/snapshots").iterdir())) == 2
