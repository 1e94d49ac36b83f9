"""What Celery runs: one task for every job, and the scheduler's two chores."""

from django.contrib.sessions.backends.db import SessionStore

from agents.plans import PLANS
from portal.accounts.tokens import forget_expired_tokens
from portal.core import jobs, runner
from portal.core.broker import app
from portal.core.forms.repeats import forget_sent_forms
from portal.core.limits import forget_ended_counts
from portal.core.write_log import empty_write_log
from portal.curation.federation.harvest import start_due_harvests
from portal.curation.link_checks import queue_link_checks
from portal.curation.uploads import forget_old_runs
from portal.lti.launches import forget_old_launches
from portal.monitoring.health import note_worker
from portal.privacy.retention import forget_old_activity
from portal.recommendations.shown import forget_old_suggestions
from portal.recommendations.snapshots import discard_leftovers, is_damaged, is_stale


@app.task(name=jobs.RUN_JOB)
def run_job(job_id: int) -> None:
    jobs.wake(runner.run_job(job_id, PLANS))


@app.task(name="sweep")
def sweep() -> None:
    """Finds the jobs that have come due, or whose message or worker was lost."""
    note_worker()
    jobs.wake(jobs.claimable().order_by("pk").values_list("pk", flat=True))


@app.task(name="refresh")
def refresh() -> None:
    jobs.forget_old_jobs()
    forget_old_suggestions()
    forget_old_runs()
    forget_expired_tokens()
    forget_ended_counts()
    forget_sent_forms()
    forget_old_activity()
    forget_old_launches()
    SessionStore.clear_expired()
    discard_leftovers()
    empty_write_log()
    start_due_harvests()
    queue_link_checks()
    if is_stale() or is_damaged():
        jobs.request_rebuild()
