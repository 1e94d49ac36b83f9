from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models


def place_after_resources(apps: Apps, schema_editor: object) -> None:
    quizzes: Any = apps.get_model("assessment", "Quiz").objects
    materials: Any = apps.get_model("courses", "Material").objects
    last = dict(materials.order_by().values_list("lesson").annotate(models.Max("position")))
    for pk, lesson in list(quizzes.order_by("pk").values_list("pk", "lesson")):
        last[lesson] = last.get(lesson, 0) + 1
        quizzes.filter(pk=pk).update(position=last[lesson])


class Migration(migrations.Migration):
    dependencies = [("assessment", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="quiz",
            name="position",
            field=models.PositiveIntegerField(default=0),
            preserve_default=False,
        ),
        migrations.AlterModelOptions(name="quiz", options={"ordering": ["position", "pk"]}),
        migrations.RunPython(place_after_resources, migrations.RunPython.noop),
    ]
