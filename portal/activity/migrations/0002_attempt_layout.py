from hashlib import blake2b
from typing import Any

from django.db import migrations, models


def record_layouts(apps: Any, schema_editor: object) -> None:
    """An attempt at an earlier wording gets none, since its choices cannot be traced."""
    attempts: Any = apps.get_model("activity", "Attempt").objects
    for quiz in apps.get_model("courses", "Quiz").objects.all():
        shown = [(question["text"], question["answers"]) for question in quiz.questions]
        version = blake2b(repr(shown).encode(), digest_size=8).hexdigest()
        layout = [[question["id"], question["answer_ids"]] for question in quiz.questions]
        attempts.filter(quiz=quiz, version=version).update(layout=layout)


class Migration(migrations.Migration):
    dependencies = [("activity", "0001_initial"), ("courses", "0002_question_ids")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="layout",
            field=models.JSONField(
                default=list,
                help_text="For each question, as it was shown: its id and its answers' ids.",
            ),
        ),
        migrations.RunPython(record_layouts, migrations.RunPython.noop),
        # A restore runs this migration backwards, and the column then needs a default.
        migrations.AlterField(
            model_name="attempt", name="version", field=models.CharField(default="", max_length=16)
        ),
        migrations.RemoveField(model_name="attempt", name="version"),
        migrations.AlterField(
            model_name="attempt",
            name="chosen",
            field=models.JSONField(
                help_text="For each question: the places of the answers chosen."
            ),
        ),
    ]
