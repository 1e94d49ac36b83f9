"""Files and folders into a repository."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from portal.catalogue.formats import fields
from portal.catalogue.formats.table import ObjectTable
from portal.catalogue.record import Record
from portal.catalogue.saving import save_records
from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.core.tables.dates import Order
from portal.core.tables.reader import SUFFIXES, MissingColumnError

DEFAULT_REPOSITORY = "Local"


def import_objects(
    paths: Sequence[Path],
    repository: str = DEFAULT_REPOSITORY,
    *,
    dates: Order | None = None,
    dry_run: bool = False,
) -> Report:
    """Opens every file before saving anything, so that an unreadable one changes nothing."""
    try:
        repository = fields.name(repository) or DEFAULT_REPOSITORY
    except ValueError as error:
        raise UserError(f"The repository's name {error}.") from None
    report = Report()
    tables = [table for path in paths for table in _tables(path, dates, report)]
    records = (record for table in tables for record in table.records())
    save_records(repository, _once_each(records, report), report, dry_run=dry_run)
    if not report.counts and not report.refused:
        raise UserError(f"There are no objects in {', '.join(map(str, paths))}.")
    return report


def _tables(path: Path, dates: Order | None, report: Report) -> Iterator[ObjectTable]:
    if not path.is_dir():
        yield ObjectTable(path, dates, report)
        return
    for file in sorted(path.rglob("*")):
        if file.suffix.lower() in SUFFIXES and not file.name.startswith((".", "~$")):
            try:
                yield ObjectTable(file, dates, report)
            except MissingColumnError as error:
                report.warn(str(file), f"skipped, since it {error.cause}")


def _once_each(records: Iterable[tuple[str, Record]], report: Report) -> Iterator[Record]:
    first_seen: dict[str, tuple[str, int]] = {}
    for place, record in records:
        identifier, content = record["identifier"], hash(repr(sorted(record.items())))
        if identifier not in first_seen:
            first_seen[identifier] = place, content
            yield record
        elif first_seen[identifier][1] != content:
            earlier = first_seen[identifier][0]
            report.refuse(place, f"the id {quoted(identifier)} is another object's, at {earlier}")
