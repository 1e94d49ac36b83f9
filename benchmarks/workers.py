"""A full rebuild on two Celery workers beside one, each held to a core of its own (Linux).

It uses the data that ERGO_HOME, DATABASE_URL and REDIS_URL name, with no other worker running.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack

import django

START_SECONDS = 8
WORKER = "-m celery --quiet --app agents worker --queues quick,long --concurrency 1"


def seconds_on(workers: int) -> float:
    from portal.core.jobs import REBUILD, wake
    from portal.core.models import Job

    def run(job: Job) -> None:
        wake([job.pk])
        while not job.has_ended:
            time.sleep(0.1)
            job.refresh_from_db()
        assert job.state == Job.State.DONE, job.error

    with ExitStack() as stack:
        for core in range(workers):
            command = ["taskset", "--cpu-list", str(core), sys.executable, *WORKER.split()]
            stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        time.sleep(START_SECONDS)
        started = time.perf_counter()
        run(Job.objects.create(name=REBUILD, arguments={"full": True}))
        return time.perf_counter() - started


if __name__ == "__main__":
    os.environ.update(DJANGO_SETTINGS_MODULE="portal.settings", OPENBLAS_NUM_THREADS="1")
    django.setup()
    one, two = seconds_on(1), seconds_on(2)
    print(f"one worker: {one:.1f} s, two: {two:.1f} s, {one / two:.2f} × as fast")
