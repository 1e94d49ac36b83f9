import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "username",
                    models.CharField(max_length=150, unique=True, verbose_name="username"),
                ),
                ("name", models.CharField(blank=True, max_length=200, verbose_name="name")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("student", "Student"),
                            ("teacher", "Teacher"),
                            ("admin", "Admin"),
                        ],
                        default="student",
                        max_length=10,
                        verbose_name="role",
                    ),
                ),
                ("is_active", models.BooleanField(default=True, verbose_name="may sign in")),
                (
                    "is_simulated",
                    models.BooleanField(default=False, editable=False, verbose_name="simulated"),
                ),
                (
                    "joined_at",
                    models.DateTimeField(default=django.utils.timezone.now, editable=False),
                ),
            ],
            options={
                "verbose_name": "person",
                "verbose_name_plural": "people",
            },
        ),
        migrations.CreateModel(
            name="ServiceToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("used_at", models.DateTimeField(null=True)),
                ("taken", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=35)),
                ("reads", models.JSONField(blank=True, default=list)),
                (
                    "style",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("visual", "By seeing"),
                            ("auditory", "By listening"),
                            ("reading", "By reading"),
                            ("kinaesthetic", "By doing"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "style_scores",
                    models.JSONField(default=dict, help_text="From the questionnaire, by style."),
                ),
                ("formats", models.JSONField(blank=True, default=list)),
                ("minutes", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("level", models.CharField(blank=True, max_length=20)),
                ("shelves", models.PositiveSmallIntegerField(default=3)),
                ("shelf_length", models.PositiveSmallIntegerField(default=3)),
                (
                    "similarity_share",
                    models.FloatField(
                        default=0.5,
                        help_text="How far peers are chosen by similarity, and not by trust.",
                    ),
                ),
                (
                    "is_personal",
                    models.BooleanField(
                        default=True,
                        help_text="If not, neither the profile nor the activity shapes any list.",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                ("seen_on", models.DateField(null=True)),
                ("agent", models.CharField(blank=True, max_length=500)),
                ("hints", models.JSONField(default=dict)),
                ("probe", models.JSONField(default=dict)),
                ("is_identified", models.BooleanField(db_index=True, default=False)),
                ("agent_kind", models.PositiveSmallIntegerField(default=0)),
                ("software", models.CharField(blank=True, max_length=100)),
                (
                    "chosen_kind",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "Computer"),
                            (2, "Tablet"),
                            (3, "Phone"),
                            (4, "Television"),
                            (5, "Robot"),
                        ],
                        null=True,
                    ),
                ),
                ("chosen_unplayable", models.JSONField(null=True)),
                ("saves_data", models.BooleanField(null=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="devices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ExternalAccount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("issuer", models.CharField(max_length=300)),
                ("subject", models.CharField(max_length=255)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="external",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("name", models.CharField(blank=True, max_length=100)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("expires_at", models.DateTimeField()),
                (
                    "device",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="accounts.device",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="device",
            constraint=models.UniqueConstraint(fields=("user", "key"), name="one_device"),
        ),
        migrations.AddConstraint(
            model_name="externalaccount",
            constraint=models.UniqueConstraint(fields=("issuer", "subject"), name="one_external"),
        ),
    ]
