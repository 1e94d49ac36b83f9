import numpy as np
import pytest
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st

from agents import catching_up
from agents import rebuild as steps
from agents.plans import PLANS
from agents.tasks import refresh
from portal.activity.forgetting import forget_history
from portal.core.models import Job
from portal.core.runner import run_job, run_to_end
from portal.paths.models import Goal
from portal.privacy.erasure import erase_own_account
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.recommendations import recommend
from portal.recommendations.snapshots import current_engine
from recommender.history import Log
from recommender.learning import weights as fitted
from recommender.snapshot import to_arrays
from tests.builders import add_object, add_student, ergo, opens, rebuild, set_profile, shortlisted

SNAPSHOTS = settings.ERGO_HOME / "files" / "snapshots"


@pytest.fixture
def school(db, monkeypatch):
    monkeypatch.setattr(catching_up, "FEWEST_EVENTS", 1)
    monkeypatch.setattr(catching_up, "MOST_DRIFT", 0.3)
    objects = [add_object(f"o{number}", f"Topic {number % 2}") for number in range(9)]
    students = [add_student() for _ in range(6)]
    for start, student in enumerate(students):
        opens(student, *objects[start : start + 3])
    rebuild()
    return students, objects


def learns_in_full():
    rebuild()
    return Job.objects.filter(parent=PublishedSnapshot.objects.first().pk, name="usage").exists()


def counted():
    usage = current_engine().snapshot.usage
    tables = (usage.history, usage.tally, usage.periods, usage.first_openings, usage.following)
    return [array for table in tables for _name, array in to_arrays(table)]


def test_catching_up_counts_as_a_full_rebuild_would_and_argues_for_whoever_changed(school):
    (active, edited, idle, *_), objects = school
    kept = shortlisted(idle)
    opens(active, objects[7])
    set_profile(edited, ["Topic 0"])
    assert not learns_in_full()
    for student in (active, edited):
        shortlist = shortlisted(student)
        assert (
            shortlist
            == [recommendation.object.pk for recommendation in recommend(student, 30)]
            != []
        )
    assert shortlisted(idle) == kept != []
    quick = counted()
    ergo("rebuild", "--full", "--processes", 1)
    assert PublishedSnapshot.objects.first().drift == 0
    np.testing.assert_equal(quick, counted())


def test_catching_up_argues_again_for_a_student_with_a_new_goal(school):
    (student, *_), objects = school
    assert shortlisted(student)[0] != objects[8].pk
    Goal.objects.create(student=student, object=objects[8])
    assert not learns_in_full()
    assert shortlisted(student)[0] == objects[8].pk


def test_a_long_log_is_learned_once_with_the_same_counts_and_weights(school, monkeypatch):
    whole, weights = counted(), PublishedSnapshot.objects.first().weights
    monkeypatch.setattr(steps, "LONG_LOG", 1)
    monkeypatch.setattr(fitted, "learn_snapshot", None)  # So that learning twice would fail.
    ergo("rebuild", "--full", "--processes", 1)
    published = PublishedSnapshot.objects.first()
    assert (published.drift, published.weights) == (pytest.approx(1 / 3), weights)
    assert weights["cases"] > 0
    np.testing.assert_equal(counted(), whole)


def test_an_event_about_an_object_that_came_during_the_rebuild_waits_for_the_next(school):
    job = Job.objects.create(name="rebuild", arguments={"full": True})
    reading, clustering = run_job(job.pk, PLANS)
    run_job(clustering, PLANS)
    opens(school[0][0], add_object("late"))
    run_job(reading, PLANS)
    assert run_to_end(job, PLANS).result["events"] == 18
    assert "19 events" in rebuild()


def test_small_changes_add_up_to_a_full_rebuild(school):
    students, objects = school
    kinds = []
    for student in students[:3]:
        opens(student, *objects[6:])
        kinds.append(learns_in_full())
    assert kinds == [False, False, True]


def test_a_change_to_the_catalogue_is_learned_in_full(school):
    add_object("new")
    assert learns_in_full()


@pytest.mark.parametrize(
    "withdraw",
    [forget_history, erase_own_account, lambda student: set_profile(student, is_personal=False)],
)
def test_what_a_student_takes_back_is_in_no_snapshot_after_the_next_rebuild(school, withdraw):
    student_id = school[0][0].pk
    rebuild()
    withdraw(school[0][0])
    assert learns_in_full()
    snapshot = current_engine().snapshot
    row = snapshot.student_ids.row(student_id)
    assert row not in snapshot.usage.first_openings.student
    assert not len(snapshot.usage.history.objects[row])
    assert len(list(SNAPSHOTS.iterdir())) == 1


def test_an_unfinished_rebuild_keeps_nothing_of_a_student_who_is_erased(school):
    stalled = Job.objects.create(name="rebuild")
    reading, clustering = run_job(stalled.pk, PLANS)
    run_job(reading, PLANS)
    erase_own_account(school[0][0])
    rebuild()
    assert run_job(clustering, PLANS) == []
    assert [int(path.name) for path in SNAPSHOTS.iterdir()] == [PublishedSnapshot.objects.get().pk]


def test_a_failed_rebuild_is_asked_for_again(school):
    erase_own_account(school[0][0])
    Job.objects.filter(state="queued").update(state="failed")
    refresh()
    assert Job.objects.filter(name="rebuild", state="queued").exists()


def test_one_changed_byte_is_noticed_and_not_carried_forward(school):
    refresh()
    assert not Job.objects.filter(name="rebuild", state="queued").exists()
    file = next(SNAPSHOTS.glob("*/*/arrays"))
    file.write_bytes(file.read_bytes()[:-1] + b"\x7f")
    refresh()
    assert Job.objects.filter(name="rebuild", state="queued").exists()
    assert learns_in_full()


@given(st.lists(st.tuples(*[st.integers(1, 4)] * 3), max_size=30), st.integers(0, 30))
def test_a_log_read_in_two_parts_is_the_log_read_whole(events, cut):
    table = np.array([(at, *event, 0, 0, 0) for at, event in enumerate(events)], float)
    merged = Log.from_table(table[:cut]).merged(Log.from_table(table[cut:]))
    np.testing.assert_equal(dict(to_arrays(merged)), dict(to_arrays(Log.from_table(table))))
