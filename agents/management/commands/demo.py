from typing import Any

from django.conf import settings

from agents.management.commands import serve
from agents.server import Server
from portal.core.errors import UserError
from portal.core.jobs import REBUILD
from portal.core.models import Job
from portal.demo.loading import ensure_demo
from portal.demo.people import DEMO_ACCOUNTS, password_of
from portal.recommendations.models import PublishedSnapshot


class Command(serve.Command):
    help = "Loads the demo once, then serves it, and prints its address and sign-ins."

    def handle(self, host: str, port: int, **options: Any) -> None:
        server = Server(host, port)
        self.say(f"Starting the demo in {settings.ERGO_HOME}")
        ensure_demo()
        self.serve(server)

    def is_ready(self, server: Server) -> bool:
        if PublishedSnapshot.objects.exists():
            return server.is_answering()
        rebuild = Job.objects.filter(name=REBUILD).latest("pk")
        if rebuild.state == Job.State.FAILED:
            raise UserError(f"The worker could not compute recommendations: {rebuild.error}")
        return False

    def welcome(self, server: Server) -> str:
        sign_ins = (
            f"  {account.username:<12}{password_of(account.username)}  {account.note}"
            for account in DEMO_ACCOUNTS
        )
        heading = "Sign in as one of these simulated people. Ctrl-C stops the demo."
        return "\n".join((super().welcome(server), "", heading, "", *sign_ins))
