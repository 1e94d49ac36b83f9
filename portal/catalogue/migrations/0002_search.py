from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE catalogue_search USING fts5(title, body, tokenize=ascii, detail=column)"
    ],
    "postgresql": [
        "CREATE TABLE catalogue_search (rowid bigint PRIMARY KEY, title tsvector, body tsvector)",
        "CREATE INDEX ON catalogue_search USING gin (title)",
        "CREATE INDEX ON catalogue_search USING gin (body)",
    ],
}


def create_index(apps: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


def drop_index(apps: object, schema_editor: BaseDatabaseSchemaEditor) -> None:
    schema_editor.execute("DROP TABLE catalogue_search")


class Migration(migrations.Migration):
    dependencies = [("catalogue", "0001_initial")]
    operations = [migrations.RunPython(create_index, drop_index)]
