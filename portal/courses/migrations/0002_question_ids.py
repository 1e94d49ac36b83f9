from typing import Any

from django.db import migrations, models


def give_ids(apps: Any, schema_editor: object) -> None:
    """Each question and answer takes its place as its id."""
    for quiz in apps.get_model("courses", "Quiz").objects.all():
        for place, question in enumerate(quiz.questions):
            question.update(id=place, answer_ids=list(range(len(question["answers"]))))
        quiz.save(update_fields=["questions"])


class Migration(migrations.Migration):
    dependencies = [("courses", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="quiz",
            name="is_hidden",
            field=models.BooleanField(default=False, verbose_name="hide it from students"),
        ),
        migrations.AlterField(
            model_name="quiz",
            name="questions",
            field=models.JSONField(default=list, help_text="See `questions.Question`."),
        ),
        migrations.RunPython(give_ids, migrations.RunPython.noop),
    ]
