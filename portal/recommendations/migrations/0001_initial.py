import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalogue", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("students", models.PositiveIntegerField()),
                ("rows", models.JSONField()),
                ("finished_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="PublishedSnapshot",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("tables", models.CharField(max_length=200)),
                ("shortlists", models.CharField(max_length=200)),
                ("ledger", models.CharField(max_length=200)),
                (
                    "setting",
                    models.CharField(
                        help_text="A digest of rules, catalogue and lessons.", max_length=64
                    ),
                ),
                (
                    "learned_at",
                    models.DateTimeField(default=django.utils.timezone.now, help_text="In full."),
                ),
                (
                    "drift",
                    models.FloatField(
                        default=0, help_text="The share that has changed since then."
                    ),
                ),
                ("last_event_id", models.BigIntegerField()),
                ("revision", models.PositiveBigIntegerField(help_text="Of the catalogue.")),
                (
                    "read_at",
                    models.DateTimeField(help_text="When its rebuild began to read the database."),
                ),
                ("weights", models.JSONField(default=dict)),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        blank=True, help_text="Blank for the program that Ergo ships."
                    ),
                ),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="ShownSuggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "shown_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "object",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalogue.learningobject",
                    ),
                ),
                (
                    "peer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("student", "peer", "object"), name="one_suggestion"
                    )
                ],
            },
        ),
    ]
