"""Runs jobs, in a Celery worker or in the foreground alike.

A job is a sequence of steps. A step may return child jobs, and the next starts when they are done.
Jobs that a child returns from its last step become its siblings.
Steps must be safe to repeat, since a worker can die after doing one and before saying so.
"""

import logging
import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from multiprocessing import get_context
from threading import Event, Thread

from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from portal.core.errors import UserError, is_disk_full
from portal.core.jobs import claimable
from portal.core.models import Job

Step = Callable[[Job], Sequence[Job] | None]
Plans = Mapping[str, Sequence[Step]]

LEASE = timedelta(seconds=30)
RETRY_DELAY = timedelta(seconds=10)
MAX_ATTEMPTS = 3
POLL_SECONDS = 0.05

logger = logging.getLogger(__name__)


def run_job(job_id: int, plans: Plans) -> list[int]:
    """Runs the job's next step, unless another process has it. Returns the jobs now ready."""
    with transaction.atomic():
        claimed = claimable().filter(pk=job_id)
        if not claimed.update(
            state=Job.State.RUNNING, attempts=F("attempts") + 1, due_at=timezone.now() + LEASE
        ):
            return []
        job = Job.objects.get(pk=job_id)
    if job.attempts > MAX_ATTEMPTS:
        return _fail(job, "Its worker kept stopping without warning. Is memory running out?")
    try:
        steps = plans[job.name]
        with _lease_renewed(job):
            children = steps[job.step](job) or ()
    except UserError as error:
        return _fail(job, str(error), for_good=True)
    except Exception as error:
        if _held(job).exists():
            logger.exception("Job %s failed at attempt %d", job, job.attempts)
        cause = "The disk is full." if is_disk_full(error) else f"{type(error).__name__}: {error}"
        return _fail(job, cause)
    return _advance(job, len(steps), children)


def run_to_end(job: Job, plans: Plans) -> Job:
    """Runs a job and its children here. Workers may take some, and then this waits for them."""
    while not job.has_ended:
        family = Job.objects.filter(Q(pk=job.pk) | Q(parent=job))
        if (
            ready := (family.filter(state=Job.State.QUEUED) | family & claimable())
            .order_by("pk")
            .first()
        ):
            # Someone is watching, so a retry need not wait.
            family.filter(pk=ready.pk, state=Job.State.QUEUED).update(due_at=timezone.now())
            run_job(ready.pk, plans)
        else:
            time.sleep(POLL_SECONDS)
        job.refresh_from_db()
    return job


def run_in_parallel(job: Job, plans: Plans, processes: int) -> Job:
    """Runs `run_to_end` in several processes, which share out the children as workers would."""
    helpers = [
        get_context("fork").Process(target=_help, args=(job, plans), daemon=True)
        for _ in range(processes - 1)
    ]
    for helper in helpers:
        connection.close()  # A connection must not cross a fork.
        helper.start()
    job = run_to_end(job, plans)
    for helper in helpers:
        helper.join()
    return job


def _help(job: Job, plans: Plans) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    run_to_end(job, plans)
    connection.close()


def report_progress(job: Job, share: float) -> None:
    _held(job).update(progress=share)


def _held(job: Job) -> QuerySet[Job]:
    """Selects the job's row, unless the lease was lost and someone else has claimed it since."""
    return Job.objects.filter(
        pk=job.pk, state=Job.State.RUNNING, step=job.step, attempts=job.attempts
    )


@contextmanager
def _lease_renewed(job: Job) -> Iterator[None]:
    finished = Event()

    def renew() -> None:
        while not finished.wait(LEASE.total_seconds() / 3):
            with suppress(DatabaseError):
                _held(job).update(due_at=timezone.now() + LEASE)
            connection.close()

    thread = Thread(target=renew, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


@transaction.atomic
def _advance(job: Job, steps: int, children: Sequence[Job]) -> list[int]:
    done = job.step + 1 == steps
    state = Job.State.DONE if done else Job.State.WAITING if children else Job.State.QUEUED
    if not _held(job).update(
        state=state,
        step=job.step + 1,
        attempts=0,
        progress=1 if done else (job.step + 0.5) / steps,
        result=job.result,
        error="",
        due_at=timezone.now(),
    ):
        return []
    for child in children:
        child.parent_id = job.parent_id or job.pk
    if children:
        return [child.pk for child in Job.objects.bulk_create(children)]
    if not done:
        return [job.pk]
    return _resume(job.parent_id) if job.parent_id else []


def _resume(parent_id: int) -> list[int]:
    # The lock makes the last two children take turns, so that one of them sees the other done.
    parent = Job.objects.select_for_update(no_key=True).get(pk=parent_id)
    if parent.state != Job.State.WAITING or parent.children.exclude(state=Job.State.DONE).exists():
        return []
    Job.objects.filter(pk=parent_id).update(state=Job.State.QUEUED, due_at=timezone.now())
    return [parent_id]


@transaction.atomic
def _fail(job: Job, error: str, *, for_good: bool = False) -> list[int]:
    if job.attempts < MAX_ATTEMPTS and not for_good:
        _held(job).update(state=Job.State.QUEUED, error=error, due_at=timezone.now() + RETRY_DELAY)
    elif _held(job).update(state=Job.State.FAILED, error=error) and job.parent_id:
        Job.objects.filter(Q(pk=job.parent_id) | Q(parent=job.parent_id, state="queued")).update(
            state=Job.State.FAILED, error=error
        )
    return []
