import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page", models.CharField(max_length=64)),
                ("content", models.CharField(max_length=64, unique=True)),
                (
                    "answer",
                    models.TextField(
                        blank=True, help_text="Encrypted. Blank until the first has ended."
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "indexes": [models.Index(fields=["page"], name="core_sentfo_page_9982e9_idx")],
            },
        ),
    ]
