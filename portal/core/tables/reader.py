"""Finds the headings in a CSV, TSV, XLSX or ODS file, and yields the rows under them."""

import csv
import io
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile, is_zipfile

from django.utils.translation import gettext as _
from python_calamine import CalamineError, CalamineWorkbook

from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.core.text import encoding_of, folded, without_guard

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
SUFFIXES = (".csv", ".tsv", *WORKBOOKS)
SEPARATORS = ",;\t|"
BLOCK_BYTES = 1 << 20
SAMPLED_BLOCKS = 4
MAX_TEXT_MEGABYTES = 1000
MAX_WORKBOOK_MEGABYTES = 100
MAX_CELL_CHARACTERS = 1_000_000
MAX_LINE_CHARACTERS = 10_000_000
ROWS_ABOVE_HEADINGS = 50

csv.field_size_limit(MAX_CELL_CHARACTERS)

Columns = Mapping[str, Sequence[str]]
"""Each column's name, and the headings that mean it, best first."""
Grid = Callable[[], Iterable[Sequence[str]]]


class CellError(ValueError):
    def __init__(self, column: str, cause: str) -> None:
        super().__init__(cause)
        self.column = column


class MissingColumnError(UserError):
    def __init__(self, path: Path, columns: Iterable[str]) -> None:
        wanted = ", ".join(map(quoted, columns))
        self.cause = _("has no column %(name)s in its first %(rows)d rows") % {
            "name": wanted,
            "rows": ROWS_ABOVE_HEADINGS,
        }
        super().__init__(f"{path} {self.cause}.")


class Headings(NamedTuple):
    row: int
    written: Sequence[str]
    positions: dict[str, int]


@dataclass(frozen=True)
class Table:
    path: Path
    grid: Grid
    headings: Headings

    @cached_property
    def _place_of_row(self) -> str:
        """The template that names a row's place.

        It is translated once, since every record needs it.
        """
        return _("%(file)s, row %(row)d")

    def place(self, row: int, column: str = "") -> str:
        heading = column and self.headings.written[self.headings.positions[column]].strip()
        place = _("%(file)s, row %(row)d, column %(name)s") if heading else self._place_of_row
        return place % {"file": self.path, "row": row, "name": quoted(heading)}

    def rows(self, report: Report) -> Iterator[tuple[int, dict[str, str]]]:
        """Yields each row that holds anything, with its number as a spreadsheet shows it.

        Raises UserError where the file breaks off, so read it once before saving any of it.
        """
        number, written, positions = self.headings
        width, columns = len(written), list(positions.items())
        try:
            for cells in islice(self.grid(), number, None):
                number += 1
                if cells == written or not (whole := "".join(cells)).strip():
                    continue
                if len(cells) > width and "".join(cells[width:]).strip():
                    cause = _(
                        "more cells than headings; put quotes round text that has a separator"
                    )
                    report.refuse(self.place(number), cause)
                    continue
                if len(cells) < width:
                    cells = [*cells, *[""] * (width - len(cells))]
                if "'" in whole:
                    cells = list(map(without_guard, cells))
                yield number, {name: cells[at].strip() for name, at in columns}
        except csv.Error as error:
            cause = _(
                "a quote is out of place or a cell is too long (%(error)s). Nothing was saved."
            )
            raise UserError(f"{self.place(number + 1)}: {cause % {'error': error}}") from None


def read_table(path: Path, columns: Columns, required: Collection[str], report: Report) -> Table:
    """Opens a file as a table.

    Raises UserError unless it is readable and has the required headings.
    """
    is_workbook = path.suffix.lower() in WORKBOOKS
    grids = (
        _sheets(path, read_bytes(path, MAX_WORKBOOK_MEGABYTES))
        if is_workbook
        else _splittings(path)
    )
    tables = [Table(path, grid, _headings(grid, columns, required)) for grid in grids]
    table = max(tables, key=lambda table: _fit(table.headings, required))
    row, written, positions = table.headings
    if missing := [name for name in required if name not in positions]:
        raise MissingColumnError(path, missing)
    if is_workbook and sum(_fit(other.headings, required)[0] for other in tables) > 1:
        raise _unusable(
            path, _("has several sheets with these columns. Save each as its own file.")
        )
    used = {folded(written[at]) for at in positions.values()}
    for at, heading in enumerate(written):
        if at not in positions.values() and heading.strip():
            if folded(heading) in used:
                cause = _("two columns are called %(name)s") % {"name": quoted(heading)}
                raise UserError(f"{table.place(row)}: {cause}.")
            cause = _("the column %(name)s is not used") % {"name": quoted(heading)}
            report.warn(table.place(row), cause)
    return table


def _unusable(path: Path, cause: str) -> UserError:
    return UserError(f"{path} {cause}")


@contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    """Opens a file. Raises UserError if it is empty or cannot be read."""
    try:
        with path.open("rb") as file:
            if not file.peek(1):
                raise _unusable(path, _("is empty."))
            yield file
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    with _opened(path) as file:
        if path.stat().st_size > megabytes * 1_000_000:
            raise UserError(f"{path} is over {megabytes:,} MB. Split it into several files.")
        return file.read()


def _whole_line(line: str) -> str:
    if len(line) == MAX_LINE_CHARACTERS:
        raise csv.Error(f"a line reaches {MAX_LINE_CHARACTERS:,} characters")
    return line


def _sample(path: Path) -> bytes:
    """Returns the file's first block, and the next few that hold more than ASCII.

    A long table's first accent may be in its last row, and the whole file may not fit in memory.
    """
    with _opened(path) as file:
        blocks = iter(partial(file.read, BLOCK_BYTES), b"")
        first = next(blocks)
        telling = (block for block in blocks if not block.isascii())
        return b"".join([first, *islice(telling, SAMPLED_BLOCKS)])


def _splittings(path: Path) -> list[Grid]:
    """Returns a reader of the file's rows for each separator. Each streams the file."""
    encoding = encoding_of(_sample(path))
    if encoding is None:
        raise _unusable(path, _("is not a table. Save it as CSV in UTF-8, or as XLSX or ODS."))

    def split(separator: str) -> Iterable[Sequence[str]]:
        with path.open(encoding=encoding, errors="replace", newline="") as text:
            lines = map(_whole_line, iter(partial(text.readline, MAX_LINE_CHARACTERS), ""))
            yield from csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)

    return [partial(split, separator) for separator in SEPARATORS]


def _sheets(path: Path, data: bytes) -> list[Grid]:
    try:
        if is_zipfile(io.BytesIO(data)):
            _check_expansion(path, data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for name in workbook.sheet_names
        ]
    except (CalamineError, BadZipFile):
        raise _unusable(
            path, _("is damaged, protected by a password, or no spreadsheet.")
        ) from None

    def as_text(sheet: Iterable[Iterable[object]]) -> Iterable[Sequence[str]]:
        return ([_cell_text(cell) for cell in row] for row in sheet)

    return [partial(as_text, sheet) for sheet in sheets or [[]]]


def _check_expansion(path: Path, data: bytes) -> None:
    unpacked = sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist())
    if unpacked > MAX_TEXT_MEGABYTES * 1_000_000:
        raise UserError(f"{path} unpacks to over {MAX_TEXT_MEGABYTES:,} MB. Split it into several.")


def _cell_text(cell: object) -> str:
    if isinstance(cell, timedelta):
        return f"PT{cell.total_seconds():f}S"
    if isinstance(cell, date | time):
        return cell.isoformat()
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _fit(headings: Headings, required: Collection[str]) -> tuple[bool, int]:
    return all(name in headings.positions for name in required), len(headings.positions)


def _headings(grid: Grid, columns: Columns, required: Collection[str]) -> Headings:
    """Finds the headings: the early row that names the most columns.

    That also tells the separator and the sheet.
    """
    meanings = {name: [folded(name), *map(folded, others)] for name, others in columns.items()}
    rows = [Headings(0, [], {})]
    with suppress(csv.Error):
        for number, cells in enumerate(islice(grid(), ROWS_ABOVE_HEADINGS), start=1):
            found = {folded(cell[:100]): at for at, cell in enumerate(cells)}
            positions = {
                name: found[heading]
                for name, headings in meanings.items()
                for heading in reversed(headings)
                if heading in found
            }
            rows.append(Headings(number, cells, positions))
    return max(rows, key=lambda headings: _fit(headings, required))
