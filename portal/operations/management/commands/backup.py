from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.core.commands import ErgoCommand
from portal.operations.archive.writing import back_up


class Command(ErgoCommand):
    help = "Writes the database, uploads and keys to one archive. The portal may keep serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")

    def handle(self, path: Path, **options: Any) -> None:
        self.stdout.write(f"Backed up {back_up(path):,} rows to {path}.")
