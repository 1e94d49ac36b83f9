"""Renames the table of quizzes, which `assessment` then takes over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0005_move_models_out"),
        ("courses", "0002_question_ids"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(
                    name="Quiz",
                    table="assessment_quiz",
                ),
            ],
            state_operations=[
                migrations.DeleteModel(
                    name="Quiz",
                ),
            ],
        ),
    ]
