from typing import Any

from django.core.management import CommandParser

from agents.server import Server
from portal.core.commands import ErgoCommand, between
from portal.core.jobs import REBUILD, enqueue, wake
from portal.recommendations.snapshots import is_stale


class Command(ErgoCommand):
    help = "Runs the web server, a worker and the scheduler, until SIGTERM or Ctrl-C."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", metavar="H")
        parser.add_argument("--port", type=between(0, 65535), default=8000, metavar="N")

    def handle(self, host: str, port: int, **options: Any) -> None:
        self.serve(Server(host, port))

    def serve(self, server: Server) -> None:
        with server:
            if is_stale():
                wake([enqueue(REBUILD).pk])
            if server.run_until(lambda: self.is_ready(server)):
                self.stdout.write(self.welcome(server))
                self.stdout.flush()
                server.run_until()

    def is_ready(self, server: Server) -> bool:
        return server.is_answering()

    def welcome(self, server: Server) -> str:
        return f"Ergo is at {server.address}"
