"""Empties SQLite's write-ahead log."""

from django.db import connection

PATIENCE_MILLISECONDS = 1000


def empty_write_log() -> None:
    """Empties SQLite's write-ahead log, which keeps erased rows until then.

    Writers wait meanwhile, so it soon gives up.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            cursor.execute(f"PRAGMA busy_timeout = {PATIENCE_MILLISECONDS}")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")
