"""The base class of Ergo's commands, and the checks that they make before they run."""

import gc
import os
import subprocess
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from portal.core.errors import UserError, is_disk_full
from portal.core.report import Report
from portal.home import create_home, has_home, note_import

MIGRATION_LOCK = int.from_bytes(b"ergo", "big")
RESTORING = "ergo_restoring"
"""A table that exists from the start of a restore to its end."""
ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000
"""How many allocations pass between garbage collections in a command.

At Python's 700, a command that holds millions of rows keeps scanning them.
"""


class ErgoCommand(BaseCommand):
    """Migrates on first use, and reports a user's mistake as one line."""

    requires_system_checks: list[str] = []
    needs_whole_data = True
    creates_home = True
    """False for a command that only reads, or that can do nothing in an empty home."""
    imports_real_data = True
    """Whether the demo keeps out of a home once this command reports something new."""
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        if parser.called_from_command_line:
            parser.print_usage = lambda file=None: None  # type: ignore[method-assign]
        return parser

    def execute(self, *args: Any, **options: Any) -> str | None:
        gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
        self.is_dry_run = bool(options.get("dry_run"))
        try:
            if self.is_dry_run and not is_installed():
                self._run_in_scratch_home()
            if not self.may_create_home(options):
                check_installed()
            create_home()
            migrate_if_needed()
            if self.needs_whole_data and is_half_restored():
                raise UserError("A restore did not finish. Run `ergo restore` again.")
            return super().execute(*args, **options)
        except UserError as error:
            raise CommandError(str(error)) from error
        except OperationalError as error:
            raise CommandError(f"The database failed: {str(error).splitlines()[0]}") from error
        except BrokenPipeError:
            # The reader, such as `head`, has had enough. Python would flush again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        except OSError as error:
            if is_disk_full(error):
                raise CommandError(
                    "The disk is full. Free some space, and run this again."
                ) from error
            raise

    def may_create_home(self, options: dict[str, Any]) -> bool:
        return self.creates_home

    def _run_in_scratch_home(self) -> NoReturn:
        """Runs this command line again, in an empty home that is then deleted."""
        self.say(f"There is no portal in {settings.ERGO_HOME}, so this runs on an empty one.")
        with TemporaryDirectory() as folder:
            environment = os.environ | {"ERGO_HOME": folder, "DATABASE_URL": "", "REDIS_URL": ""}
            for arguments in (["migrate", "--verbosity", "0"], sys.argv[1:]):
                ran = subprocess.run(
                    [sys.executable, "-P", "-m", "portal.cli", *arguments], env=environment
                )
        sys.exit(ran.returncode)

    def say(self, message: str) -> None:
        """Prints progress or a warning to standard error."""
        self.stderr.write(message, style_func=str)

    def conclude(self, report: Report, summary: str) -> None:
        """Prints the outcome of an import, and fails if any of it was refused."""
        if self.imports_real_data and report.counts["new"] and not self.is_dry_run:
            note_import()
        for line in report.lines():
            self.say(line)
        self.stdout.write(summary)
        if report.refused:
            sys.exit(1)


def between(lowest: int, highest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not lowest <= int(text) <= highest:
            raise ArgumentTypeError(f"must be from {lowest} to {highest}")
        return int(text)

    whole_number.__name__ = "whole number"
    return whole_number


def is_installed() -> bool:
    return has_home() and "django_migrations" in connection.introspection.table_names()


def check_installed() -> None:
    """Raises UserError unless the home and the database exist. It creates neither."""
    if is_installed():
        return
    if has_home() and connection.vendor != "sqlite":
        raise UserError("The database holds no portal. Check DATABASE_URL.")
    raise UserError(f"There is no portal in {settings.ERGO_HOME}. Check ERGO_HOME.")


def is_half_restored() -> bool:
    return RESTORING in connection.introspection.table_names()


def migrate_if_needed() -> None:
    """Applies any pending migrations.

    It holds a lock, or two first starts at once would both fail.
    """
    with FileLock(settings.ERGO_HOME / "migrate.lock"), connection.cursor() as cursor:
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA journal_mode = WAL").fetchall()
        else:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        call_command("migrate", verbosity=0)
    connection.close()
