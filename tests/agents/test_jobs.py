from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from portal.core.jobs import enqueue
from portal.core.models import Job
from portal.core.runner import MAX_ATTEMPTS, run_job, run_to_end

pytestmark = pytest.mark.django_db


def square(job):
    job.result = {"square": job.arguments["number"] ** 2}


def add_up(job):
    job.result = {"sum": sum(child.result["square"] for child in job.children.all())}


def plans(*numbers):
    def fan_out(job):
        return [Job(name="square", arguments={"number": number}) for number in numbers]

    return {"sum": (fan_out, add_up), "square": (square,)}


@pytest.mark.parametrize("numbers", [(), (1, 2, 3)])
def test_the_foreground_drains_a_jobs_children(numbers):
    job = run_to_end(enqueue("sum"), plans(*numbers))
    assert (job.state, job.progress) == ("done", 1)
    assert job.result == {"sum": sum(number**2 for number in numbers)}


def test_a_child_that_keeps_failing_stops_its_parent_with_the_cause():
    job = run_to_end(enqueue("sum"), plans(1, "two"))
    assert job.state == "failed"
    assert job.error.startswith("TypeError")
    assert job.children.get(state="failed").attempts == MAX_ATTEMPTS


def test_requests_share_one_job_that_is_due_at_the_earliest():
    later = enqueue("sum", timedelta(hours=1))
    assert run_job(later.pk, plans(1)) == []
    assert enqueue("sum") == enqueue("sum", timedelta(hours=2)) == later
    assert len(run_job(later.pk, plans(1))) == 1
    assert enqueue("sum") != later


def test_a_job_is_taken_over_when_its_lease_ends_and_the_late_result_is_dropped():
    def stall(job):
        assert run_job(job.pk, {"slow": (square,)}) == []
        assert Job.objects.get().state == "running"
        Job.objects.update(due_at=timezone.now())
        run_job(job.pk, {"slow": (square,)})
        job.result = {"square": "late"}

    run_job(Job.objects.create(name="slow", arguments={"number": 3}).pk, {"slow": (stall,)})
    assert Job.objects.get().result == {"square": 9}


@pytest.mark.django_db(transaction=True)
def test_racing_workers_run_each_job_once_and_resume_the_parent_once():
    ran = []
    racing = plans(*range(12)) | {"square": (lambda job: ran.append(job.pk),)}
    parent = enqueue("sum")
    children = run_job(parent.pk, racing)

    def work(_):
        try:
            return [ready for child in children for ready in run_job(child, racing)]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as workers:
        woken = [job for jobs in workers.map(work, range(4)) for job in jobs]
    assert sorted(ran) == children
    assert woken == [parent.pk]


def test_a_parent_also_waits_for_the_jobs_that_its_children_add():
    def add_two(job):
        square(job)
        return [Job(name="more", arguments={"number": number}) for number in (2, 3)]

    job = run_to_end(enqueue("sum"), plans(1) | {"square": (add_two,), "more": (square,)})
    assert job.result == {"sum": 14}
