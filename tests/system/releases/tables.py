"""Counts an installation's rows without Ergo's models, which differ between releases."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

# Django's bookkeeping, and the inner parts of SQLite and of its full-text index.
NOT_DATA = ("auth_", "django_content_type", "django_migrations", "sqlite_", "catalogue_search_")


def count_rows(installation):
    """Returns the number of rows in each table, by name."""
    if url := installation.environment["DATABASE_URL"]:
        database = psycopg.connect(url)
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        database = sqlite3.connect(Path(installation.environment["ERGO_HOME"], "ergo.sqlite3"))
        listing = "SELECT name FROM sqlite_master WHERE type = 'table'"
    with closing(database):
        return {
            name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0]
            for (name,) in sorted(database.execute(listing))
            if not name.startswith(NOT_DATA)
        }
