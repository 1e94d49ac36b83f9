from typing import Any

from django.core.management import CommandParser

from portal.accounts.people import person_named
from portal.accounts.tokens import issue_token
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Prints a new API token for an account. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> None:
        self.stdout.write(issue_token(person_named(username)))
