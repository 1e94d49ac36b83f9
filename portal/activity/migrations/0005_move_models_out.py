"""Renames the tables of five models, which the apps named below then take over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0004_plausible_times"),
        ("curation", "0004_course_files"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(
                    name="Attempt",
                    table="assessment_attempt",
                ),
                migrations.AlterModelTable(
                    name="Refresher",
                    table="assessment_refresher",
                ),
                migrations.AlterModelTable(
                    name="Goal",
                    table="paths_goal",
                ),
                migrations.AlterModelTable(
                    name="Find",
                    table="paths_find",
                ),
                migrations.AlterModelTable(
                    name="Interest",
                    table="profiles_interest",
                ),
            ],
            state_operations=[
                migrations.DeleteModel(
                    name="Attempt",
                ),
                migrations.DeleteModel(
                    name="Refresher",
                ),
                migrations.DeleteModel(
                    name="Goal",
                ),
                migrations.DeleteModel(
                    name="Find",
                ),
                migrations.DeleteModel(
                    name="Interest",
                ),
            ],
        ),
    ]
