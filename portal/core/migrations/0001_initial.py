import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(blank=True, max_length=80, verbose_name="the school's name"),
                ),
                (
                    "approved_only",
                    models.BooleanField(
                        default=False,
                        help_text="Every list, the library included, holds only what a student's teachers approved, put in a lesson, or take from a repository that they trust.",
                        verbose_name="show students only approved resources",
                    ),
                ),
                (
                    "allows_sign_up",
                    models.BooleanField(
                        default=True,
                        verbose_name="let students create an account with a course code",
                    ),
                ),
                (
                    "reads_links",
                    models.BooleanField(
                        default=False,
                        help_text="Ergo then visits each once, to fill in its title, description and format.",
                        verbose_name="read the links that teachers add",
                    ),
                ),
                (
                    "inactive_days",
                    models.PositiveSmallIntegerField(
                        default=14,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days until a student counts as inactive",
                    ),
                ),
                (
                    "activity_days",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Older history, progress and quiz results are erased. Blank keeps them all.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(30),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="days that activity is kept",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by_command", models.BooleanField(default=False)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("person created", "Created an account"),
                            ("person renamed", "Renamed an account"),
                            ("role changed", "Changed a role"),
                            ("person suspended", "Suspended an account"),
                            ("person restored", "Restored an account"),
                            ("person erased", "Erased an account"),
                            ("password reset", "Reset a password"),
                            ("setting changed", "Changed a site setting"),
                            ("rules published", "Published rules"),
                            ("repository saved", "Changed a repository"),
                            ("prerequisites edited", "Edited prerequisites"),
                            ("connection saved", "Saved a connection"),
                            ("connection removed", "Removed a connection"),
                            ("course created", "Created a course"),
                            ("course published", "Published a course"),
                            ("course withdrawn", "Returned a course to draft"),
                            ("course archived", "Archived a course"),
                            ("course deleted", "Deleted a course"),
                            ("teacher added", "Added a teacher"),
                            ("teacher removed", "Removed a teacher"),
                            ("roster imported", "Imported a roster"),
                            ("student removed", "Removed a student"),
                            ("decided", "Decided on suggestions"),
                            ("decision undone", "Undid a decision"),
                            ("viewed as", "Viewed as a student"),
                            ("progress exported", "Exported progress"),
                        ],
                        max_length=30,
                    ),
                ),
                ("about", models.CharField(blank=True, max_length=300)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "person",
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
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=50)),
                ("arguments", models.JSONField(default=dict)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Under way"),
                            ("waiting", "Waiting for its parts"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("step", models.PositiveSmallIntegerField(default=0)),
                (
                    "attempts",
                    models.PositiveSmallIntegerField(default=0, help_text="At the current step."),
                ),
                ("progress", models.FloatField(default=0)),
                ("result", models.JSONField(default=dict)),
                ("error", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now,
                        help_text="When it may start or, while it runs, when its lease ends.",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="children",
                        to="core.job",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["state", "due_at"], name="core_job_state_456d01_idx")
                ],
            },
        ),
    ]
