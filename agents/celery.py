"""The entry point of workers and the scheduler: `celery --app agents worker`."""

import os
from importlib import import_module

from celery.signals import worker_init
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

from portal.core.broker import app
from portal.home import create_home

create_home()

# They expire, so that a worker that was away does not come back to a pile of them.
app.conf.beat_schedule = {
    name: {"task": name, "schedule": interval, "options": {"expires": interval.seconds + 60}}
    for name, interval in (
        ("sweep", settings.ERGO_SWEEP_INTERVAL),
        ("refresh", settings.ERGO_REFRESH_INTERVAL),
    )
}


@worker_init.connect
def load_tasks(**details: object) -> None:
    """In workers only. The scheduler sends tasks by name, and need not hold their code."""
    import_module("agents.tasks")
