import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="run",
            name="preview",
            field=models.OneToOneField(
                help_text="The dry run that it carries out.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="confirmation",
                to="curation.run",
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="replaces",
            field=models.BooleanField(
                default=False, help_text="Even other things with the same ids."
            ),
        ),
        migrations.AddField(
            model_name="run",
            name="revision",
            field=models.PositiveBigIntegerField(
                default=0, help_text="The catalogue's, as it began."
            ),
        ),
    ]
