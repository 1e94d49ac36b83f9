from typing import Any

from django.core.management import CommandParser

from portal.accounts.people import person_named
from portal.accounts.tokens import issue_service_token, issue_token
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Prints a new API token for an account. It cannot be shown again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument(
            "--service",
            action="store_true",
            help="one that only sends xAPI statements, under any name",
        )

    def may_create_home(self, options: dict[str, Any]) -> bool:
        return bool(options["service"])

    def handle(self, username: str, service: bool, **options: Any) -> None:
        if service:
            self.stdout.write(issue_service_token(None, username[:100]))
        else:
            self.stdout.write(issue_token(person_named(username), "Command line")[1])
