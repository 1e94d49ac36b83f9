"""Takes over two tables that `activity` made, and gives two models plainer names."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0005_move_models_out"),
        ("paths", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Goal",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "via",
                            models.JSONField(
                                default=list,
                                help_text="The objects of a kept path, before its last.",
                            ),
                        ),
                        (
                            "course",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="goals",
                                to="courses.course",
                            ),
                        ),
                        (
                            "object",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="catalogue.learningobject",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="goals",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "subject",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="catalogue.subject",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-id"],
                        "constraints": [
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("student", None), ("course", None), _connector="XOR"
                                ),
                                name="student_or_course",
                            ),
                            models.CheckConstraint(
                                condition=models.Q(
                                    ("object", None), ("subject", None), _connector="XOR"
                                ),
                                name="object_or_subject",
                            ),
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Find",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "object",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="%(class)ss",
                                to="catalogue.learningobject",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="%(class)ss",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["-at", "-pk"],
                        "abstract": False,
                        "constraints": [
                            models.UniqueConstraint(fields=("student", "object"), name="one_find")
                        ],
                    },
                ),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="Find",
            name="one_find",
        ),
        migrations.RenameModel(
            old_name="Find",
            new_name="LikedObject",
        ),
        migrations.RenameModel(
            old_name="Trail",
            new_name="ExplorationPath",
        ),
    ]
