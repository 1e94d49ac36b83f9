"""Takes over tables that `courses` and `activity` made."""

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("activity", "0005_move_models_out"),
        ("courses", "0003_move_quiz_out"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Quiz",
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
                        ("title", models.CharField(max_length=200, verbose_name="title")),
                        (
                            "pass_mark",
                            models.PositiveSmallIntegerField(
                                default=70,
                                validators=[
                                    django.core.validators.MinValueValidator(1),
                                    django.core.validators.MaxValueValidator(100),
                                ],
                                verbose_name="pass mark, as a percentage",
                            ),
                        ),
                        (
                            "questions",
                            models.JSONField(default=list, help_text="See `questions.Question`."),
                        ),
                        (
                            "lesson",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="quizzes",
                                to="courses.lesson",
                            ),
                        ),
                        ("subjects", models.ManyToManyField(to="catalogue.subject")),
                        (
                            "is_hidden",
                            models.BooleanField(
                                default=False, verbose_name="hide it from students"
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Attempt",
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
                            "chosen",
                            models.JSONField(
                                help_text="For each question: the places of the answers chosen."
                            ),
                        ),
                        (
                            "marks",
                            models.JSONField(
                                help_text="For each question: its text, and whether it was right."
                            ),
                        ),
                        ("percent", models.PositiveSmallIntegerField()),
                        ("passed", models.BooleanField()),
                        ("at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "quiz",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="attempts",
                                to="assessment.quiz",
                            ),
                        ),
                        (
                            "student",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="attempts",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "layout",
                            models.JSONField(
                                default=list,
                                help_text="For each question, as it was shown: its id and its answers' ids.",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["pk"],
                    },
                ),
                migrations.CreateModel(
                    name="Refresher",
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
                        ("is_prerequisite", models.BooleanField()),
                        (
                            "object",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="%(class)ss",
                                to="catalogue.learningobject",
                            ),
                        ),
                        (
                            "quiz",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="assessment.quiz",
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
                            models.UniqueConstraint(
                                fields=("student", "quiz", "object"), name="one_refresher"
                            )
                        ],
                    },
                ),
            ],
        ),
    ]
