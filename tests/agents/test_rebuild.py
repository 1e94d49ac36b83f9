import pytest
from django.conf import settings

from agents import deliberation
from agents.plans import PLANS
from portal.core.jobs import REBUILD, enqueue
from portal.core.runner import run_job, run_to_end
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.recommendations import recommend
from portal.recommendations.snapshots import current_shortlists, is_stale
from tests.campus import add_object, add_student, opens, rebuild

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
        shortlist = current_shortlists().objects[student.pk].tolist()
        assert shortlist == [advice.object.pk for advice in recommend(student, 30)] != []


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
