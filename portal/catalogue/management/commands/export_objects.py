from typing import Any, TextIO, cast

from django.core.management import CommandParser

from portal.catalogue.exporting import exported_records
from portal.catalogue.formats.writing import WRITERS
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Prints the catalogue, in a form that import_objects takes back."
    creates_home = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=WRITERS, default="jsonl")

    def handle(self, **options: Any) -> None:
        WRITERS[options["format"]](exported_records(), cast(TextIO, self.stdout))
