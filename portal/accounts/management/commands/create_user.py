from typing import Any

from django.core.management import CommandParser

from portal.accounts.models import Role
from portal.accounts.people import create_person, reset_password
from portal.core.commands import ErgoCommand


class Command(ErgoCommand):
    help = "Creates an account and prints its generated password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--role", choices=Role.values, default=Role.STUDENT.value)
        parser.add_argument("--name", default="", help="the name to show")

    def handle(self, username: str, role: str, name: str, **options: Any) -> None:
        self.stdout.write(reset_password(create_person(username, role, name)))
