import sys
import time
from collections import Counter
from datetime import timedelta
from typing import Any

import httpx
from django.core.management import CommandParser
from django.utils import timezone

from portal.catalogue.formats import fields
from portal.catalogue.models import NAME_LENGTH, Repository
from portal.core.commands import ErgoCommand
from portal.core.errors import UserError
from portal.core.report import Report
from portal.core.runner import run_to_end
from portal.curation.federation.client import base_url
from portal.curation.federation.harvest import (
    HARVEST,
    close_abandoned_runs,
    confirm_withdrawals,
    harvest_page,
    start_harvest,
)
from portal.curation.models import Run
from portal.home import note_import

LONGEST_WAIT = timedelta(minutes=1)


class Command(ErgoCommand):
    help = "Registers an OAI-PMH repository, or finds it, and harvests what has changed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", metavar="URL")
        parser.add_argument("--prefix", metavar="P", help="by default LOM if on offer, else oai_dc")
        parser.add_argument("--set", default="", metavar="S")
        parser.add_argument(
            "--full", action="store_true", help="compare everything with the source"
        )
        parser.add_argument(
            "--withdraw", action="store_true", help="withdraw what has vanished, however much it is"
        )

    def handle(self, url: str, prefix: str | None, **options: Any) -> None:
        repository = _repository(url, options["set"])
        is_new, known_prefix = repository.pk is None, repository.prefix
        repository.prefix = known_prefix if prefix is None else prefix
        repository.save()
        run = self.follow(start_harvest(repository, full=options["full"]))
        if run.state == Run.State.HELD and options["withdraw"]:
            confirm_withdrawals(run)
        for line in run.problems:
            self.say(line)
        if run.state == Run.State.FAILED and not run.records:
            # A mistyped address or prefix should not be harvested every day.
            Repository.objects.filter(pk=repository.pk).update(prefix=known_prefix)
            if is_new:
                repository.delete()
                raise UserError(run.error)
        note_import()
        report = Report(Counter(run.counts), refused=run.counts.get("refused", 0))
        self.stdout.write(f"Objects in {repository}: {report.summary()}")
        if run.state == Run.State.HELD:
            raise UserError(f"{run.error} If they are really gone, add --withdraw.")
        if run.state == Run.State.FAILED:
            raise UserError(f"The harvest is incomplete, and the next resumes it. {run.error}")
        if report.refused:
            sys.exit(1)

    def follow(self, run: Run) -> Run:
        while run.state == Run.State.RUNNING and run.job:
            wait = run.job.due_at - timezone.now() if run.job.state == "queued" else timedelta()
            if wait > LONGEST_WAIT:
                due = timezone.localtime(run.job.due_at)
                raise UserError(f"{run.error} The harvest is rescheduled for {due:%Y-%m-%d %H:%M}.")
            time.sleep(max(wait.total_seconds(), 0))
            run_to_end(run.job, {HARVEST: (harvest_page,)})
            close_abandoned_runs()
            run = Run.objects.get(pk=run.pk)
            if run.state == Run.State.RUNNING and not run.error:
                self.say(f"{run.records:,} records so far")
        return run


def _repository(typed: str, set_spec: str) -> Repository:
    try:
        url = base_url(fields.web_address(typed or "-"))
    except ValueError as error:
        raise UserError(f"{error}.") from None
    repository = Repository.objects.filter(url=url, set_spec=set_spec).first()
    if repository is None:
        name = fields.line(f"{url.partition('://')[2]} {set_spec}")[: NAME_LENGTH - 10]
        taken = Repository.objects.filter(name__startswith=name).count()
        repository = Repository(
            name=f"{name} ({taken + 1})" if taken else name, url=url, set_spec=set_spec
        )
    repository.trusted_host = httpx.URL(url).netloc.decode()
    return repository
