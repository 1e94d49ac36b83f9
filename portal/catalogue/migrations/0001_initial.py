import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Repository",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True, verbose_name="name")),
                (
                    "is_enabled",
                    models.BooleanField(
                        default=True,
                        help_text="A disabled repository's objects are hidden.",
                        verbose_name="enabled",
                    ),
                ),
                (
                    "is_licensed",
                    models.BooleanField(
                        default=False,
                        help_text="The institution pays for its paid objects.",
                        verbose_name="licensed",
                    ),
                ),
                (
                    "checks_links",
                    models.BooleanField(
                        default=False,
                        help_text="Ergo will visit each link once a month.",
                        verbose_name="check its links",
                    ),
                ),
                (
                    "url",
                    models.URLField(blank=True, max_length=2000, verbose_name="OAI-PMH address"),
                ),
                (
                    "prefix",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the richest on offer.",
                        max_length=100,
                        verbose_name="metadata prefix",
                    ),
                ),
                ("set_spec", models.CharField(blank=True, max_length=500, verbose_name="set")),
                (
                    "harvest_days",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="With 0, only when you ask.",
                        validators=[django.core.validators.MaxValueValidator(365)],
                        verbose_name="days between harvests",
                    ),
                ),
                (
                    "trusted_host",
                    models.CharField(
                        blank=True,
                        help_text="Typed by the operator, so it may be private.",
                        max_length=300,
                    ),
                ),
                ("watermark", models.DateTimeField(help_text="By the source's clock.", null=True)),
                (
                    "compared_at",
                    models.DateTimeField(help_text="The last harvest of everything.", null=True),
                ),
            ],
            options={
                "verbose_name": "repository",
                "verbose_name_plural": "repositories",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                ("text", models.CharField(max_length=60, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Subject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                (
                    "labels",
                    models.JSONField(
                        default=dict, help_text="The name in other languages, by tag."
                    ),
                ),
                ("synonyms", models.JSONField(default=list)),
                (
                    "keeps_apart",
                    models.BooleanField(
                        default=False,
                        help_text="The subjects under it do not lead to one another, as with languages.",
                        verbose_name="keeps its subjects apart",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="children",
                        to="catalogue.subject",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="LearningObject",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("identifier", models.CharField(max_length=600)),
                ("revision", models.PositiveBigIntegerField(db_index=True, default=0)),
                ("visibility", models.CharField(default="everyone", max_length=10)),
                (
                    "quality",
                    models.FloatField(help_text="A reviewer's score, from 0 to 1.", null=True),
                ),
                ("title", models.TextField()),
                ("language", models.TextField(blank=True)),
                ("description", models.TextField(blank=True)),
                ("keywords", models.JSONField(default=list)),
                ("coverage", models.TextField(blank=True)),
                ("structure", models.TextField(blank=True)),
                ("aggregation_level", models.TextField(blank=True)),
                ("version", models.TextField(blank=True)),
                ("status", models.TextField(blank=True)),
                ("authors", models.JSONField(default=list)),
                ("publisher", models.TextField(blank=True)),
                ("date", models.DateField(null=True)),
                ("format", models.TextField(blank=True)),
                ("size", models.PositiveBigIntegerField(help_text="Bytes.", null=True)),
                ("url", models.TextField(blank=True)),
                ("duration", models.PositiveIntegerField(help_text="Seconds of play.", null=True)),
                ("interactivity_type", models.TextField(blank=True)),
                ("types", models.JSONField(default=list)),
                ("interactivity_level", models.TextField(blank=True)),
                ("semantic_density", models.TextField(blank=True)),
                ("end_users", models.JSONField(default=list)),
                ("contexts", models.JSONField(default=list)),
                ("ages", models.TextField(blank=True)),
                ("difficulty", models.TextField(blank=True)),
                ("learning_time", models.PositiveIntegerField(help_text="Seconds.", null=True)),
                ("cost", models.TextField(blank=True)),
                ("licence", models.TextField(blank=True)),
                ("text", models.TextField(blank=True, help_text="A hosted lesson, in Markdown.")),
                ("file", models.FileField(blank=True, max_length=300, upload_to="")),
                (
                    "checksum",
                    models.CharField(blank=True, help_text="The file's SHA-256.", max_length=64),
                ),
                (
                    "is_withdrawn",
                    models.BooleanField(default=False, help_text="Hidden, but never erased."),
                ),
                (
                    "overridden",
                    models.JSONField(
                        default=dict,
                        help_text="For each field that an editor changed, the source's own value.",
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(help_text="When a harvest last met it.", null=True),
                ),
                ("url_key", models.CharField(blank=True, db_index=True, max_length=32)),
                ("link_failures", models.PositiveSmallIntegerField(default=0)),
                ("link_problem", models.CharField(blank=True, max_length=200)),
                ("link_checked_at", models.DateTimeField(null=True)),
                (
                    "original",
                    models.TextField(blank=True, help_text="The record as its source gave it."),
                ),
                (
                    "copy_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="copies",
                        to="catalogue.learningobject",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "repository",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="learning_objects",
                        to="catalogue.repository",
                    ),
                ),
                (
                    "subjects",
                    models.ManyToManyField(related_name="learning_objects", to="catalogue.subject"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SubjectAlias",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("is_concept", models.BooleanField(default=False)),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="catalogue.subject",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="catalogue.subject",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Caption",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(max_length=35)),
                ("text", models.TextField(help_text="WebVTT.")),
                (
                    "object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="captions",
                        to="catalogue.learningobject",
                    ),
                ),
            ],
            options={
                "ordering": ["language"],
                "constraints": [
                    models.UniqueConstraint(fields=("object", "language"), name="one_caption")
                ],
            },
        ),
        migrations.CreateModel(
            name="Prerequisite",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("identifier", models.CharField(max_length=600)),
                (
                    "by_teacher",
                    models.BooleanField(
                        default=False, help_text="Added here, and not by its source."
                    ),
                ),
                (
                    "is_removed",
                    models.BooleanField(
                        default=False, help_text="By a teacher, so never linked again."
                    ),
                ),
                (
                    "object",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prerequisites",
                        to="catalogue.learningobject",
                    ),
                ),
                (
                    "required",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="required_by",
                        to="catalogue.learningobject",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("object", "identifier", "by_teacher"), name="one_prerequisite"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="learningobject",
            constraint=models.UniqueConstraint(
                fields=("identifier", "repository"), name="one_identifier"
            ),
        ),
    ]
