from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from portal.catalogue.taxonomy import import_subjects
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Adds subjects from a SKOS taxonomy, in Turtle, N-Triples or RDF/XML."
    imports_real_data = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH")

    def handle(self, path: Path, **options: Any) -> None:
        report = import_subjects(path)
        self.conclude(report, f"Subjects: {report.summary()}")
