import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0002_search"),
        ("courses", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="learningobject",
            name="added_subjects",
            field=models.JSONField(default=list, help_text="Ids, kept whatever its source says."),
        ),
        migrations.AddField(
            model_name="learningobject",
            name="course",
            field=models.ForeignKey(
                help_text="The course that it was added to, whose teachers edit it.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="own_objects",
                to="courses.course",
            ),
        ),
        migrations.AddField(
            model_name="learningobject",
            name="duplicate_group",
            field=models.PositiveBigIntegerField(
                help_text="Shared with its duplicates in copied courses, until it is edited.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="learningobject",
            name="removed_subjects",
            field=models.JSONField(default=list, help_text="Ids, which imports leave out."),
        ),
    ]
