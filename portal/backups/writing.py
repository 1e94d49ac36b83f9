"""Writes a backup."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from portal.backups import contents
from portal.catalogue.models import LearningObject
from portal.core.errors import UserError
from portal.core.grouping import chunks
from portal.recommendations.storage import ROOT as SNAPSHOTS

ROWS_PER_LINE = 2000


def back_up(path: Path, *, needs_uploads: bool = True) -> int:
    """Writes a backup, and returns the number of rows.

    An earlier backup at `path` stays until the new one is whole.
    """
    if not contents.has_data():
        raise UserError(
            f"The portal in {settings.ERGO_HOME} is empty, so no backup was made. "
            "Check ERGO_HOME and DATABASE_URL."
        )
    if needs_uploads:
        _check_uploads()
    if path.exists():
        _check_replaceable(path)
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


def _check_uploads() -> None:
    """Raises UserError if every uploaded file is missing.

    With PostgreSQL, the wrong home has all the rows and none of the files.
    """
    names = LearningObject.objects.exclude(file="").values_list("file", flat=True)
    if names and not any(map(default_storage.exists, names)):
        raise UserError(
            f"None of the portal's uploads is in {settings.ERGO_HOME}, so no backup was made. "
            "Check ERGO_HOME, or add --without-uploads if they are lost."
        )


def _check_replaceable(path: Path) -> None:
    """Raises UserError unless the file is a backup of this portal, which its secret key shows."""
    try:
        contents.read_manifest(path)
        with ZipFile(path) as archive:
            key = archive.read(contents.KEY)
    except (UserError, BadZipFile, KeyError, zlib.error):
        raise UserError(f"{path} exists and is not a backup, so it is left alone.") from None
    if key != settings.SECRET_KEY.encode():
        raise UserError(
            f"{path} is a backup of another portal than the one in {settings.ERGO_HOME}, "
            "so it is left alone. Check ERGO_HOME, or choose another name."
        )


def _fill(archive: ZipFile) -> int:
    with _consistent_read():
        rows = sum(_write_table(archive, model) for model in contents.stored_models())
    # After the tables, since a file is stored before the row that names it.
    root = Path(default_storage.path(""))
    for file in root.glob("*/**/*"):
        name = file.relative_to(root)
        if name.parts[0] != SNAPSHOTS and file.is_file():
            with suppress(FileNotFoundError):
                archive.write(file, f"{contents.FILES}{name.as_posix()}", ZIP_STORED)
    latest = MigrationLoader(connection).graph.leaf_nodes()
    migrations = [node for node in latest if node[0] in contents.stored_apps()]
    archive.writestr(contents.KEY, settings.SECRET_KEY)
    manifest = {"format": contents.FORMAT, "migrations": migrations}
    archive.writestr(contents.MANIFEST, json.dumps(manifest))
    return rows


@contextmanager
def _consistent_read() -> Iterator[None]:
    """Lets the block read the database as it was at one moment.

    Unlike `atomic` on SQLite, it keeps no writer waiting.
    """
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
