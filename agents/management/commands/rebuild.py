import time
from typing import Any

from django.core.management import CommandParser
from django.db import transaction
from threadpoolctl import threadpool_limits

from agents.server import process_count
from portal.core.commands import ErgoCommand, between
from portal.core.errors import UserError
from portal.core.jobs import REBUILD, enqueue
from portal.core.models import Job
from portal.core.runner import run_in_parallel


class Command(ErgoCommand):
    help = "Runs the agents and publishes a snapshot. A running server is not needed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--processes", type=between(1, 64), default=process_count(), metavar="N"
        )
        parser.add_argument("--full", action="store_true", help="learn all, however little is new")

    def handle(self, processes: int, full: bool, **options: Any) -> None:
        from agents.plans import PLANS  # Slow to import, and `--help` does not need it.

        started = time.monotonic()
        with transaction.atomic():
            job = enqueue(REBUILD)
            if full:
                Job.objects.filter(pk=job.pk).update(arguments={"full": True})
        with threadpool_limits(1 if processes > 1 else None):
            job = run_in_parallel(job, PLANS, processes)
        if job.state == Job.State.FAILED:
            raise UserError(f"The rebuild failed, and the last snapshot stays: {job.error}")
        if not job.result:
            self.stdout.write("A later rebuild has published a snapshot, so this one stopped.")
            return
        self.stdout.write(
            "Published a snapshot of {objects:,} objects, {students:,} students and {events:,} "
            "events in {seconds:.1f} s.".format(**job.result, seconds=time.monotonic() - started)
        )
