from typing import Any

from django.core.management import CommandParser

from portal.accounts.people import person_named, reset_password
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Prints a new generated password for an account, and ends its sessions and tokens."
    creates_home = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, username: str, **options: Any) -> None:
        self.stdout.write(reset_password(None, person_named(username)))
