"""Makes a release's fixtures for `test_upgrade.py`, with that release's own code.

    python -m tests.system.releases.make RELEASE CHECKOUT_OF_IT POSTGRESQL_URL

To add a release, make a folder of its name beside this file, copy the newest `fill.py` into it,
add the new kinds of data, and run this. Never make an earlier release's fixtures again.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

import psycopg

from tests.system.installation import Installation
from tests.system.releases.tables import count_rows


def installation_in(folder, checkout, url=""):
    folder.mkdir()
    return Installation(folder, PYTHONPATH=str(checkout), DATABASE_URL=url, REDIS_URL="")


def fill(release, installation):
    """Runs the release's `fill.py`, and returns what the test should find."""
    printed = subprocess.check_output(
        [sys.executable, release / "fill.py"], env=installation.environment
    )
    rows = count_rows(installation)
    empty = [table for table, count in rows.items() if not count]
    assert not empty, f"fill.py leaves these tables empty: {empty}"
    return json.loads(printed) | {"rows": rows}


def save_home(installation, path):
    home = installation.folder / "home"
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in sorted(home.rglob("*")):
            # The broker's messages only wake workers, and they name the machine.
            if file.is_file() and file.suffix not in (".lock", ".msg"):
                assert str(home).encode() not in file.read_bytes(), f"{file} names its folder"
                archive.write(file, file.relative_to(home))


def save_expected(path, expected):
    path.write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n")


def make_sqlite_and_backup(release, checkout, scratch):
    source = installation_in(scratch / "sqlite", checkout)
    expected = fill(release, source)
    save_home(source, release / "sqlite-home.zip")
    save_expected(release / "sqlite.json", expected)
    source.output("backup", release / "backup.zip")
    # A backup leaves out what is derived, so the measure is what its own release restores.
    restored = installation_in(scratch / "restored", checkout)
    restored.output("restore", release / "backup.zip")
    save_expected(release / "backup.json", expected | {"rows": count_rows(restored)})


def make_postgresql(release, checkout, scratch, server_url):
    name = f"ergo_release_{uuid4().hex}"
    url = urlsplit(server_url)._replace(path=name).geturl()
    with psycopg.connect(server_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            source = installation_in(scratch / "postgresql", checkout, url)
            save_expected(release / "postgresql.json", fill(release, source))
            save_home(source, release / "postgresql-home.zip")
            options = ("--no-owner", "--no-privileges", "--rows-per-insert=1000")
            dump = subprocess.check_output(["pg_dump", *options, url], text=True)
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    # Only psql understands these two commands.
    (release / "postgresql.sql").write_text(re.sub(r"(?m)^\\(un)?restrict .*\n", "", dump))


if __name__ == "__main__":
    release, checkout = Path(__file__).resolve().with_name(sys.argv[1]), Path(sys.argv[2]).resolve()
    with TemporaryDirectory() as scratch:
        make_sqlite_and_backup(release, checkout, Path(scratch))
        make_postgresql(release, checkout, Path(scratch), sys.argv[3])
