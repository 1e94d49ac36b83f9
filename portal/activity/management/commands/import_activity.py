from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.activity.importing import import_activity, repository_named
from portal.activity.xapi.importing import SUFFIXES, import_statements
from portal.core.commands import ErgoCommand
from portal.core.errors import UserError
from portal.core.tables.dates import ORDER_HELP, ORDERS


class Command(ErgoCommand):
    help = "Adds events from a table or xAPI statements. New students get no password."
    creates_home = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")
        parser.add_argument("--repository", metavar="NAME", help="where the objects' ids belong")
        parser.add_argument("--dates", choices=ORDERS, help=ORDER_HELP)

    def handle(self, path: Path, repository: str | None, **options: Any) -> None:
        is_xapi = path.suffix.lower() in SUFFIXES
        repository = repository_named(repository)
        report = (
            import_statements(path, repository)
            if is_xapi
            else import_activity(path, repository, options["dates"])
        )
        counts = report.counts
        summary = (
            f"Events: {counts['new']:,} new, {counts['known']:,} already known, "
            f"{report.refused:,} refused. Students: {counts['students']:,} new."
        )
        if counts["retimed"]:
            cause = f"{counts['retimed']:,} times before 2002 or in the future are taken as now"
            report.warn(str(path), cause)
        if counts["forgotten"]:
            summary += f" Left out, as forgotten or erased: {counts['forgotten']:,}."
        if is_xapi:
            summary += (
                f" Statements: {counts['voiding']:,} voiding others, {counts['unknown']:,} about "
                f"unknown objects, {counts['declined']:,} with other verbs."
            )
        self.conclude(report, summary)
        if (
            counts["unknown"] + counts["declined"]
            and not counts["new"] + counts["known"] + counts["voiding"] + counts["forgotten"]
        ):
            raise UserError("Every statement was declined, so nothing was imported.")
