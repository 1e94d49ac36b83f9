"""Loads a backup into an empty portal."""

import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor

from portal.backups import contents
from portal.catalogue.models import LearningObject
from portal.catalogue.search_index import INDEXED_FIELDS, index_objects
from portal.core.commands import RESTORING, is_half_restored, migrate_if_needed
from portal.core.errors import UserError
from portal.core.grouping import chunks
from portal.core.jobs import REBUILD, enqueue
from portal.core.models import Job
from portal.core.queries import insert_rows
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.storage import delete_rebuilds, stored_rebuilds

AS_IN_JSON = (models.IntegerField, models.FloatField, models.ForeignKey, models.TextField)


def restore(path: Path) -> int:
    """Restores a backup, and returns the number of rows.

    If it is cut short, other commands refuse to run until it is repeated.
    """
    manifest = contents.read_manifest(path)
    is_retry = is_half_restored()
    if not is_retry and contents.has_data():
        raise UserError("This home has data. Restore into an empty ERGO_HOME and database.")
    executor = MigrationExecutor(connection)
    targets = [(app, name) for app, name in manifest["migrations"]]
    if (
        manifest["format"] > contents.FORMAT
        or not set(targets) <= executor.loader.graph.nodes.keys()
    ):
        raise UserError(f"{path} is from a later version of Ergo. Upgrade first.")
    with ZipFile(path) as archive:
        try:
            if archive.testzip():
                raise BadZipFile
        except (BadZipFile, zlib.error, EOFError):
            raise UserError(f"{path} is damaged. Nothing was restored.") from None
        _execute(f"CREATE TABLE IF NOT EXISTS {RESTORING} (id integer)")
        PublishedSnapshot.objects.all().delete()
        delete_rebuilds(stored_rebuilds())
        files = [name for name in archive.namelist() if name.startswith(contents.FILES)]
        (settings.ERGO_HOME / contents.FILES).mkdir(mode=0o700, exist_ok=True)
        archive.extractall(settings.ERGO_HOME, files)
        (key := settings.ERGO_HOME / contents.KEY).touch(mode=0o600)
        key.write_bytes(archive.read(contents.KEY))
        # The rows go into the tables of their own day, and are then migrated like any others.
        later = {(app, None) for app in contents.stored_apps() - dict(targets).keys()}
        executor.migrate([*later, *targets])
        tables = contents.stored_models(executor.loader.project_state(targets).apps)
        rows = _load(archive, tables)
    migrate_if_needed()
    _execute("DELETE FROM catalogue_search")
    for chunk in chunks(LearningObject.objects.only(*INDEXED_FIELDS).iterator(), 1000):
        with transaction.atomic():
            index_objects(chunk)
    Job.objects.filter(name=REBUILD).delete()
    enqueue(REBUILD)
    _execute(f"DROP TABLE {RESTORING}")
    return rows


def _execute(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


@transaction.atomic
def _load(archive: ZipFile, tables: Sequence[type[models.Model]]) -> int:
    names = [model._meta.db_table for model in tables]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    count = 0
    for model in tables:
        with archive.open(contents.table_name(model)) as table:
            by_name = {field.attname: field for field in model._meta.concrete_fields}
            fields = [by_name[name] for name in json.loads(next(table))]
            for line in table:
                columns = list(map(_prepared, fields, zip(*json.loads(line), strict=True)))
                insert_rows(fields, zip(*columns, strict=True))
                count += len(columns[0])
    _execute(*connection.ops.sequence_reset_sql(no_style(), list(tables)))
    return count


def _prepared(field: Any, values: Sequence[Any]) -> Sequence[Any]:
    if isinstance(field, AS_IN_JSON):
        return values
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(field.to_python(value), database) for value in values]
