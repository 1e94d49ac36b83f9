import time
from typing import Any

from portal.core.commands import ErgoCommand
from portal.core.errors import UserError
from portal.core.jobs import REBUILD, enqueue
from portal.core.models import Job
from portal.core.runner import run_to_end


class Command(ErgoCommand):
    help = "Runs the agents and publishes a snapshot. A running server is not needed."

    def handle(self, **options: Any) -> None:
        from agents.plans import PLANS  # Slow to import, and `--help` does not need it.

        started = time.monotonic()
        job = run_to_end(enqueue(REBUILD), PLANS)
        if job.state == Job.State.FAILED:
            raise UserError(f"The rebuild failed, and the last snapshot stays: {job.error}")
        self.stdout.write(
            "Published a snapshot of {objects:,} objects, {students:,} students and {events:,} "
            "events in {seconds:.1f} s.".format(**job.result, seconds=time.monotonic() - started)
        )
