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


def own_apps() -> set[str]:
    return {app.label for app in current_apps.get_app_configs() if app.name.startswith("portal.")}


def stored_models(apps: Apps = current_apps) -> list[type[Model]]:
    """Sessions and sent forms are left out. So is the snapshot, which a rebuild makes again."""
    labels = own_apps()
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label in labels
        and model.__name__ not in ("PublishedSnapshot", "SentForm")
    ]


def has_data() -> bool:
    return any(model.objects.exists() for model in (User, Repository, Subject))


def table_name(model: type[Model]) -> str:
    """Its first line lists the columns, and each other line holds some rows."""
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
