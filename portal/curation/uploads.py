"""Imports a file of objects that an admin uploads: first as a dry run, and then for real."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.catalogue.id_clashes import ClashError
from portal.catalogue.importing import import_objects
from portal.catalogue.models import Repository
from portal.catalogue.saving import current_revision
from portal.core.errors import UserError
from portal.core.jobs import wake
from portal.core.models import Job
from portal.core.report import Report
from portal.core.tables.dates import ORDERS
from portal.core.uploads import safe_name, without_folder
from portal.curation.models import Run

IMPORT = "import"
KEEP_RUNS = timedelta(days=365)


def store(upload: "UploadedFile[Any]", folder: str) -> str:
    return default_storage.save(f"{folder}/{uuid4().hex}/{safe_name(upload)}", upload)


@transaction.atomic
def _start(repository: Repository, **fields: Any) -> Run:
    job = Job.objects.create(name=IMPORT)
    wake([job.pk])
    return Run.objects.create(repository=repository, job=job, **fields)


def start_dry_run(repository: Repository, file: str, dates: str, *, replaces: bool) -> Run:
    return _start(repository, file=file, dates=dates, replaces=replaces, is_dry=True)


@transaction.atomic
def confirm_dry_run(preview: Run) -> Run:
    """Starts the import that a dry run previewed, or returns it if it has already started."""
    preview = Run.objects.select_for_update(no_key=True).get(pk=preview.pk)
    if started := Run.objects.filter(preview=preview).first():
        return started
    if preview.state != Run.State.DONE:
        raise UserError(_("Only a dry run that has succeeded can be imported."))
    same = {"file": preview.file.name, "dates": preview.dates, "replaces": preview.replaces}
    return _start(preview.repository, preview=preview, **same)


def import_upload(job: Job) -> None:
    """Runs an upload's dry run or import. If that fails, so does the job."""
    run = Run.objects.select_related("repository", "preview").get(job=job)
    if run.state == Run.State.RUNNING:
        run.state, run.revision = Run.State.FAILED, current_revision()
        try:
            run.absorb(report := _import_as_previewed(run))
            if report.refused and not report.counts.total():
                raise UserError(_("Every record was refused."))
            run.state = Run.State.DONE
        except ClashError as error:
            remedy = _("To overwrite them, upload it again and tick “Replace”.")
            run.error = f"{error} {remedy}"
        except UserError as error:
            run.error = str(error)
        path = Path(run.file.path)
        run.error, *run.problems = (without_folder(one, path) for one in (run.error, *run.problems))
        run.save()
    if run.state == Run.State.FAILED:
        raise UserError(run.error)


def _import_as_previewed(run: Run) -> Report:
    """Runs the import, and returns its report.

    If it would overwrite anything newer than its preview, the run becomes another dry run.
    """
    objects = run.repository.learning_objects
    if run.preview and objects.filter(revision__gt=run.preview.revision).exists():
        report = _import(run, dry_run=True)
        if report.overwritten_revision > run.preview.revision:
            run.is_dry = True
            return report
    return _import(run, dry_run=run.is_dry)


def _import(run: Run, *, dry_run: bool) -> Report:
    order = next((order for order in ORDERS if order == run.dates), None)
    return import_objects(
        [Path(run.file.path)], run.repository, dates=order, dry_run=dry_run, replace=run.replaces
    )


def forget_old_runs() -> None:
    old = Run.objects.filter(started_at__lt=timezone.now() - KEEP_RUNS)
    files = set(old.exclude(file="").values_list("file", flat=True))
    old.delete()
    for name in files - set(Run.objects.values_list("file", flat=True)):
        default_storage.delete(name)
