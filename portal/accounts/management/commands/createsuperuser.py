from django.contrib.auth.management.commands import createsuperuser

from portal.core.commands import ErgoCommand


class Command(ErgoCommand, createsuperuser.Command):
    help = "Creates an admin, asking for the username and password."
