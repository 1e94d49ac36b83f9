"""A file of objects that an admin uploads: first as a dry run, and then for real."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from portal.catalogue.importing import import_objects
from portal.catalogue.models import Repository
from portal.core.errors import UserError
from portal.core.jobs import wake
from portal.core.models import Job
from portal.core.received import safe_name, without_folder
from portal.core.tables.dates import ORDERS
from portal.curation.models import Run

IMPORT = "import"
KEEP_RUNS = timedelta(days=365)


def store(upload: "UploadedFile[Any]", folder: str) -> str:
    return default_storage.save(f"{folder}/{uuid4().hex}/{safe_name(upload)}", upload)


@transaction.atomic
def start_import(repository: Repository, file: str, dates: str, *, is_dry: bool) -> Run:
    job = Job.objects.create(name=IMPORT)
    wake([job.pk])
    return Run.objects.create(repository=repository, job=job, file=file, dates=dates, is_dry=is_dry)


def import_upload(job: Job) -> None:
    run = Run.objects.select_related("repository").get(job=job)
    if run.state != Run.State.RUNNING:
        return
    path = Path(run.file.path)
    order = next((order for order in ORDERS if order == run.dates), None)
    try:
        run.absorb(import_objects([path], run.repository.name, dates=order, dry_run=run.is_dry))
        run.state = Run.State.DONE
    except UserError as error:
        run.state, run.error = Run.State.FAILED, str(error)
    run.error, *run.problems = (without_folder(line, path) for line in (run.error, *run.problems))
    run.save()


def forget_old_runs() -> None:
    old = Run.objects.filter(started_at__lt=timezone.now() - KEEP_RUNS)
    files = set(old.exclude(file="").values_list("file", flat=True))
    old.delete()
    for name in files - set(Run.objects.values_list("file", flat=True)):
        default_storage.delete(name)
