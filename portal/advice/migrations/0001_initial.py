import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="PublishedSnapshot",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("tables", models.CharField(max_length=200)),
                ("shortlists", models.CharField(max_length=200)),
                ("last_event_id", models.BigIntegerField()),
                ("revision", models.PositiveBigIntegerField(help_text="Of the catalogue.")),
                ("published_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
