from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.activity.importing import import_activity
from portal.core.commands import ErgoCommand
from portal.core.tables.dates import ORDER_HELP, ORDERS


class Command(ErgoCommand):
    help = "Adds events from a table. Unknown students are created without a password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--repository", metavar="NAME", help="where the objects' ids belong")
        parser.add_argument("--dates", choices=ORDERS, help=ORDER_HELP)

    def handle(self, path: Path, repository: str | None, **options: Any) -> None:
        report = import_activity(path, repository, options["dates"])
        counts = report.counts
        self.conclude(
            report,
            f"Events: {counts['new']:,} new, {counts['known']:,} already known, "
            f"{report.refused:,} refused. Students: {counts['students']:,} new.",
        )
