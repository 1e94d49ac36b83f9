import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ToolKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pem", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Platform",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "address",
                    models.CharField(
                        help_text="Only this site may show Ergo in a frame.",
                        max_length=300,
                        verbose_name="where people visit it",
                    ),
                ),
                ("issuer", models.CharField(max_length=300, verbose_name="issuer, or platform ID")),
                ("client_id", models.CharField(max_length=255, verbose_name="client ID")),
                (
                    "deployments",
                    models.CharField(
                        help_text="Put spaces between them.",
                        max_length=2000,
                        verbose_name="deployment IDs",
                    ),
                ),
                (
                    "authorization_url",
                    models.CharField(max_length=300, verbose_name="authentication request URL"),
                ),
                ("keys_url", models.CharField(max_length=300, verbose_name="public keyset URL")),
                ("is_enabled", models.BooleanField(default=True, verbose_name="enabled")),
                ("keys", models.JSONField(default=dict)),
                ("keys_fetched_at", models.DateTimeField(null=True)),
            ],
            options={
                "ordering": ["name"],
                "constraints": [
                    models.UniqueConstraint(fields=("issuer", "client_id"), name="one_platform")
                ],
            },
        ),
        migrations.CreateModel(
            name="Launch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("state", models.CharField(max_length=64, unique=True)),
                ("nonce", models.CharField(max_length=64)),
                ("ticket", models.CharField(blank=True, db_index=True, max_length=64)),
                ("claims", models.JSONField(default=dict)),
                (
                    "began_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "platform",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="launches",
                        to="lti.platform",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Context",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("deployment", models.CharField(max_length=255)),
                ("identifier", models.CharField(max_length=255)),
                (
                    "course",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="courses.course",
                    ),
                ),
                (
                    "platform",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="contexts",
                        to="lti.platform",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("platform", "deployment", "identifier"), name="one_context"
                    )
                ],
            },
        ),
    ]
