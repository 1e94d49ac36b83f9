from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models

from recommender.arguments.changes import changes_between


def store_changes(apps: Apps, schema_editor: object) -> None:
    """Compares each published text with the program that was shipped when it was written."""
    shipped = Path(__file__).with_name("0001_shipped.rules").read_text("utf-8")
    versions: Any = apps.get_model("advice", "RuleSet").objects
    for version in versions.exclude(text=""):
        versions.filter(pk=version.pk).update(changes=changes_between(shipped, version.text))


class Migration(migrations.Migration):
    dependencies = [("advice", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="ruleset",
            name="changes",
            field=models.JSONField(default=dict, help_text="See `recommender.arguments.changes`."),
        ),
        migrations.RunPython(store_changes, migrations.RunPython.noop),
        migrations.RemoveField(model_name="ruleset", name="text"),
    ]
