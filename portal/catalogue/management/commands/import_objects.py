from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.catalogue.id_clashes import ClashError
from portal.catalogue.importing import import_objects
from portal.core.commands import ErgoCommand
from portal.core.errors import UserError
from portal.core.tables.dates import ORDER_HELP, ORDERS


class Command(ErgoCommand):
    help = "Adds or updates learning objects from tables, metadata files, packages or folders."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument("--repository", metavar="NAME")
        parser.add_argument("--dry-run", action="store_true", help="report, and save nothing")
        parser.add_argument(
            "--replace", action="store_true", help="overwrite other things that have the same ids"
        )
        parser.add_argument("--dates", choices=ORDERS, help=ORDER_HELP)

    def handle(
        self, paths: list[Path], repository: str | None, dry_run: bool, **options: Any
    ) -> None:
        try:
            report = import_objects(
                paths,
                repository,
                dates=options["dates"],
                dry_run=dry_run,
                replace=options["replace"],
            )
        except ClashError as error:
            remedy = "Import it alone with --repository NAME, or overwrite them with --replace."
            raise UserError(f"{error} {remedy}") from None
        note = " Dry run: nothing was saved." if dry_run else ""
        self.conclude(report, f"Objects: {report.summary()}{note}")
