import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from portal.advice.storage import ROOT as SNAPSHOTS
from portal.core.errors import UserError
from portal.core.grouping import chunks
from portal.operations.archive import contents

ROWS_PER_LINE = 2000


def back_up(path: Path) -> int:
    """Returns the number of rows. An earlier backup at `path` stays until the new one is whole."""
    if path.exists():
        try:
            contents.read_manifest(path)
        except UserError:
            raise UserError(f"{path} exists and is not a backup, so it is left alone.") from None
    try:
        with NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", suffix=".part") as file:
            with ZipFile(
                file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as zipped:
                rows = _fill(zipped)
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
            Path(file.name).touch()  # For its clean-up to find.
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None
    return rows


def _fill(archive: ZipFile) -> int:
    with _one_moment():
        rows = sum(_write_table(archive, model) for model in contents.stored_models())
    # After the tables, since a file is stored before the row that names it.
    root = Path(default_storage.path(""))
    for file in root.glob("*/**/*"):
        name = file.relative_to(root)
        if name.parts[0] != SNAPSHOTS and file.is_file():
            with suppress(FileNotFoundError):
                archive.write(file, f"{contents.FILES}{name.as_posix()}", ZIP_STORED)
    latest = MigrationLoader(connection).graph.leaf_nodes()
    migrations = [node for node in latest if node[0] in contents.own_apps()]
    archive.writestr(contents.KEY, settings.SECRET_KEY)
    manifest = {"format": contents.FORMAT, "migrations": migrations}
    archive.writestr(contents.MANIFEST, json.dumps(manifest))
    return rows


@contextmanager
def _one_moment() -> Iterator[None]:
    """Unlike `atomic` on SQLite, it keeps no writer waiting."""
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(archive: ZipFile, model: type[Model]) -> int:
    columns, count = [field.attname for field in model._meta.concrete_fields], 0
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_PER_LINE)
    with archive.open(contents.table_name(model), "w", force_zip64=True) as table:
        table.write(f"{json.dumps(columns)}\n".encode())
        for chunk in chunks(rows, ROWS_PER_LINE):
            table.write(f"{json.dumps(chunk, default=str)}\n".encode())
            count += len(chunk)
    return count
