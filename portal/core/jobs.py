"""Queues background jobs by name. `runner.py` runs them."""

import logging
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from portal.core.models import Job

RUN_JOB = "run_job"
REBUILD = "rebuild"
EVALUATE = "evaluate"
SETTLING_TIME = timedelta(seconds=30)
"""How long a rebuild waits after a change. Changes come in bursts, and one should cover a burst."""
MESSAGE_SECONDS = 60
KEEP_ENDED = timedelta(days=14)

logger = logging.getLogger(__name__)


def enqueue(name: str, delay: timedelta = timedelta()) -> Job:
    """Finds or creates an unstarted job of this name, and makes it due within `delay`."""
    due_at = timezone.now() + delay
    unstarted = Job.objects.filter(name=name, state=Job.State.QUEUED, step=0, attempts=0)
    if job := unstarted.first():
        unstarted.filter(pk=job.pk, due_at__gt=due_at).update(due_at=due_at)
        return job
    return Job.objects.create(name=name, due_at=due_at)


def request_rebuild() -> None:
    """Queues a rebuild, after a change that the snapshot should learn of.

    A sweep starts it once it is due.
    """
    enqueue(REBUILD, SETTLING_TIME)


def wake(job_ids: Iterable[int]) -> None:
    """Tells workers of these jobs, once the transaction commits."""
    ids = list(job_ids)
    if ids:
        transaction.on_commit(lambda: _send(ids))


def is_broker_up() -> bool:
    return _send([])


def _send(job_ids: list[int]) -> bool:
    # Importing Celery takes a tenth of a second that most processes need not spend.
    from kombu.exceptions import OperationalError

    from portal.core.broker import LONG_QUEUE, app

    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
            for job_id in job_ids:
                app.send_task(
                    RUN_JOB, [job_id], queue=LONG_QUEUE, expires=MESSAGE_SECONDS, connection=broker
                )
    except (OperationalError, OSError) as error:
        logger.warning("The broker did not answer, so jobs wait for a later sweep: %s", error)
        return False
    return True


def claimable() -> QuerySet[Job]:
    """Returns jobs that are due, and running ones whose worker has stopped renewing the lease."""
    states = (Job.State.QUEUED, Job.State.RUNNING)
    return Job.objects.filter(state__in=states, due_at__lte=timezone.now())


def unended(name: str) -> QuerySet[Job]:
    return Job.objects.filter(name=name).exclude(state__in=(Job.State.DONE, Job.State.FAILED))


def end_earlier(name: str, job_id: int) -> None:
    """Ends the jobs of this name that began before this one, which has done their work.

    Their workers lose their leases.
    """
    begun = unended(name).filter(pk__lt=job_id).exclude(step=0, attempts=0)
    ids = list(begun.values_list("pk", flat=True))
    # The parts first, which is the order in which workers lock them.
    for jobs in (Job.objects.filter(parent__in=ids), Job.objects.filter(pk__in=ids)):
        jobs.update(state=Job.State.DONE, progress=1, result={})


def is_any_running() -> bool:
    return Job.objects.filter(state=Job.State.RUNNING, due_at__gt=timezone.now()).exists()


def forget_old_jobs() -> None:
    Job.objects.filter(
        state__in=(Job.State.DONE, Job.State.FAILED),
        parent=None,
        due_at__lt=timezone.now() - KEEP_ENDED,
    ).delete()
