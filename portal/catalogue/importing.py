"""Files and folders into a repository."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

import orjson

from portal.catalogue.formats import fields
from portal.catalogue.formats.building import Placed
from portal.catalogue.formats.packages import MANIFEST
from portal.catalogue.formats.reading import SUFFIXES, read_file
from portal.catalogue.record import Record
from portal.catalogue.saving import save_records
from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.core.tables.dates import Order
from portal.core.tables.reader import MissingColumnError


def import_objects(
    paths: Sequence[Path],
    repository: str | None = None,
    *,
    dates: Order | None = None,
    dry_run: bool = False,
) -> Report:
    """An unreadable file changes nothing. Alone it raises UserError, else it is refused."""
    try:
        repository = fields.name(repository or "") or None
    except ValueError as error:
        raise UserError(f"The repository's name {error}.") from None
    report = Report()
    is_alone = len(paths) == 1 and not paths[0].is_dir()
    placed = read_file(paths[0], dates, report) if is_alone else _read_all(paths, dates, report)
    save_records(repository, _once_each(placed, repository, report), report, dry_run=dry_run)
    if not (report.counts.keys() - {"unknown deletions"} or report.refused):
        where = ", ".join(map(str, paths))
        if deletions := report.counts["unknown deletions"]:
            raise UserError(
                f"{where} holds no record, only {deletions:,} deletions of unknown objects."
            )
        raise UserError(f"There are no objects in {where}.")
    return report


def _read_all(paths: Sequence[Path], dates: Order | None, report: Report) -> Iterator[Placed]:
    for path in paths:
        for file in _files(path) if path.is_dir() else [path]:
            try:
                yield from read_file(file, dates, report)
            except UserError as error:
                if isinstance(error, MissingColumnError) and path.is_dir():
                    report.warn(str(file), f"skipped, since it {error.cause}")
                else:
                    report.refuse("", str(error))


def _files(folder: Path) -> Iterator[Path]:
    """An unzipped package is read through its manifest alone."""
    entries = sorted(
        entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__"))
    )
    for entry in [entry for entry in entries if entry.name.lower() == MANIFEST] or entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _files(entry)
        elif entry.suffix.lower() in SUFFIXES:
            yield entry


def _once_each(
    records: Iterable[Placed], repository: str | None, report: Report
) -> Iterator[Record]:
    # In a temporary database, so that memory does not grow with the file.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE first (key PRIMARY KEY, place, content) WITHOUT ROWID")
        for place, record in records:
            key = repr((repository or record.get("repository"), record["identifier"]))
            content = hash(orjson.dumps({**record, "original": ""}, option=orjson.OPT_SORT_KEYS))
            entry = key, place.encode(errors="replace"), content
            is_first = seen.execute("INSERT OR IGNORE INTO first VALUES (?, ?, ?)", entry).rowcount
            if is_first or record.get("is_withdrawn"):
                yield record
                continue
            found = seen.execute("SELECT place, content FROM first WHERE key = ?", [key]).fetchone()
            if found[1] != content:
                taken = quoted(record["identifier"])
                report.refuse(place, f"the id {taken} is another object's, at {found[0].decode()}")
