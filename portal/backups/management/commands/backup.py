from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.backups.writing import back_up
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Writes the database, uploads and keys to one archive. The portal may keep serving."
    creates_home = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="FILE")
        parser.add_argument(
            "--without-uploads", action="store_true", help="go on even if every upload is missing"
        )

    def handle(self, path: Path, without_uploads: bool, **options: Any) -> None:
        rows = back_up(path, needs_uploads=not without_uploads)
        self.stdout.write(f"Backed up {rows:,} rows to {path}.")
