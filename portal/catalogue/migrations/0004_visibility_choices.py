from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalogue", "0003_course_files_and_tag_edits"),
    ]

    operations = [
        migrations.AlterField(
            model_name="learningobject",
            name="visibility",
            field=models.CharField(
                choices=[
                    ("everyone", "Everyone"),
                    ("lessons", "Teachers, and students whose lessons use it"),
                    ("teachers", "Teachers only"),
                ],
                default="everyone",
                max_length=10,
            ),
        ),
    ]
