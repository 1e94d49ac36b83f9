from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.backups.restoring import restore
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Fills an empty home from a backup, which may come from the other kind of database."
    needs_whole_data = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")

    def handle(self, path: Path, **options: Any) -> None:
        self.stdout.write(f"Restored {restore(path):,} rows from {path}.")
