from django.apps.registry import Apps
from django.db import migrations


def note_tag_edits(apps: Apps, schema_editor: object) -> None:
    """Stores how each edited object's subjects differ from its source's."""
    objects = apps.get_model("catalogue", "LearningObject").objects
    edited = objects.filter(overridden__has_key="subjects")
    for pk, overridden in list(edited.values_list("pk", "overridden")):
        source = set(overridden["subjects"])
        held = set(objects.filter(pk=pk).values_list("subjects", flat=True)) - {None}
        if held == source:
            del overridden["subjects"]
        objects.filter(pk=pk).update(
            overridden=overridden,
            added_subjects=sorted(held - source),
            removed_subjects=sorted(source - held),
        )


def fail_jobs_of_failed_runs(apps: Apps, schema_editor: object) -> None:
    jobs = apps.get_model("core", "Job").objects
    runs = apps.get_model("curation", "Run").objects
    failed = runs.filter(state__in=("failed", "held"), job__state="done")
    for job, error in list(failed.values_list("job", "error")):
        jobs.filter(pk=job).update(state="failed", error=error)


class Migration(migrations.Migration):
    dependencies = [("curation", "0002_previews"), ("catalogue", "0003_course_files_and_tag_edits")]
    operations = [
        migrations.RunPython(note_tag_edits, migrations.RunPython.noop),
        migrations.RunPython(fail_jobs_of_failed_runs, migrations.RunPython.noop),
    ]
