from typing import Any

from django.core.management import CommandParser

from portal.accounts.models import Role
from portal.accounts.people import open_account
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Creates an account and prints its generated password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--role", choices=Role.values, default=Role.STUDENT.value)
        parser.add_argument("--name", default="", help="the name to show")

    def handle(self, username: str, role: str, name: str, **options: Any) -> None:
        _person, password = open_account(None, username, role, name)
        self.stdout.write(password)
