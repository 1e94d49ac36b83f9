"""Imports files and folders into a repository."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

import orjson

from portal.catalogue.formats import fields
from portal.catalogue.formats.building import Placed
from portal.catalogue.formats.packages import MANIFEST
from portal.catalogue.formats.reading import SUFFIXES, read_file
from portal.catalogue.id_clashes import Clashes, Summary
from portal.catalogue.models import Repository
from portal.catalogue.record import Record
from portal.catalogue.saving import RECORDS_PER_TRANSACTION, destination, save_records
from portal.core.errors import UserError
from portal.core.grouping import chunks
from portal.core.report import Report, quoted
from portal.core.tables.dates import Order
from portal.core.tables.reader import MissingColumnError


def import_objects(
    paths: Sequence[Path],
    repository: Repository | str | None = None,
    *,
    dates: Order | None = None,
    dry_run: bool = False,
    replace: bool = False,
) -> Report:
    """Reads every file through, and then saves their records.

    An unreadable file changes nothing. Alone it raises UserError, else it is refused.
    Ids that belong to other things raise ClashError, unless the records are to `replace` them.
    """
    if isinstance(repository, str):
        try:
            repository = fields.name(repository) or None
        except ValueError as error:
            raise UserError(f"The repository's name {error}.") from None
    report, clashes = Report(), Clashes()
    rows = _once_each(_read_all(paths, dates, report), repository, clashes, report)
    # On the disk, so that memory does not grow with the files.
    with TemporaryFile() as waiting:
        written = 0
        for chunk in chunks(rows, RECORDS_PER_TRANSACTION):
            clashes.compare_with_stored(repository, chunk)
            pickle.dump([record for _file, record in chunk], waiting)
            written += 1
        if not replace:
            clashes.check()
        waiting.seek(0)
        records = (record for _ in range(written) for record in pickle.load(waiting))
        save_records(repository, records, report, dry_run=dry_run)
    if not (report.counts.keys() - {"unknown deletions"} or report.refused):
        where = ", ".join(map(str, paths))
        if deletions := report.counts["unknown deletions"]:
            raise UserError(
                f"{where} holds no record, only {deletions:,} deletions of unknown objects."
            )
        raise UserError(f"There are no objects in {where}.")
    return report


def _read_all(
    paths: Sequence[Path], dates: Order | None, report: Report
) -> Iterator[tuple[Path, Placed]]:
    for path in paths:
        for file in _files(path) if path.is_dir() else [path]:
            try:
                yield from ((file, placed) for placed in read_file(file, dates, report))
            except UserError as error:
                if len(paths) == 1 and file is path:
                    raise
                if isinstance(error, MissingColumnError) and path.is_dir():
                    report.warn(str(file), f"skipped, since it {error.cause}")
                else:
                    report.refuse("", str(error))


def _files(folder: Path) -> Iterator[Path]:
    """Yields the files to import from a folder.

    Of an unzipped package, that is only the manifest.
    """
    entries = sorted(
        entry for entry in folder.iterdir() if not entry.name.startswith((".", "~$", "__"))
    )
    for entry in [entry for entry in entries if entry.name.lower() == MANIFEST] or entries:
        if entry.is_dir() and not entry.is_symlink():
            yield from _files(entry)
        elif entry.suffix.lower() in SUFFIXES:
            yield entry


def _once_each(
    rows: Iterable[tuple[Path, Placed]],
    repository: Repository | str | None,
    clashes: Clashes,
    report: Report,
) -> Iterator[tuple[Path, Record]]:
    # In a temporary database, so that memory does not grow with the file.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE first (key PRIMARY KEY, content, details) WITHOUT ROWID")
        for file, (place, record) in rows:
            key = repr((destination(repository, record), record["identifier"]))
            content = hash(orjson.dumps({**record, "original": ""}, option=orjson.OPT_SORT_KEYS))
            entry = key, content, pickle.dumps((hash(file), place, *Summary.of(record)))
            is_first = seen.execute("INSERT OR IGNORE INTO first VALUES (?, ?, ?)", entry).rowcount
            if is_first or record.get("is_withdrawn"):
                yield file, record
                continue
            found = seen.execute("SELECT content, details FROM first WHERE key = ?", [key])
            first_content, details = found.fetchone()
            first_file, first_place, *summary = pickle.loads(details)
            if first_file != hash(file):
                clashes.compare(file, record, Summary(*summary))
            if first_content != content:
                taken = quoted(record["identifier"])
                report.refuse(place, f"the id {taken} is another object's, at {first_place}")
