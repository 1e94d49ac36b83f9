"""What an archive holds, and under which names."""

import json
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.apps import apps as current_apps
from django.apps.registry import Apps
from django.db.models import Model

from portal.accounts.models import User
from portal.catalogue.models import Repository, Subject
from portal.core.errors import UserError

FORMAT = 1
MANIFEST = "ergo-backup.json"
KEY = "secret-key"
FILES = "files/"
LEFT_OUT = {"auth", "contenttypes", "sessions", "core.SentForm", "advice.PublishedSnapshot"}
"""Apps and models that a migration or a rebuild fills again, or that only last for a session."""


def stored_apps() -> set[str]:
    return {app.label for app in current_apps.get_app_configs()} - LEFT_OUT


def stored_models(apps: Apps = current_apps) -> list[type[Model]]:
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if LEFT_OUT.isdisjoint([model._meta.app_label, model._meta.label])
    ]


def has_data() -> bool:
    return any(model.objects.exists() for model in (User, Repository, Subject))


def table_name(model: type[Model]) -> str:
    """Returns the name of a model's file in the archive.

    The file's first line lists the columns, and each other line holds some rows.
    """
    return f"tables/{model._meta.label_lower}.jsonl"


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        with ZipFile(path) as archive:
            manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    except (BadZipFile, KeyError, ValueError):
        raise UserError(f"{path} is not a whole backup of Ergo.") from None
    return manifest
