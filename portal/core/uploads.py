"""Stores an upload as a file on the disk, for the readers that take a path."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.utils.text import get_valid_filename

from portal.core.errors import UserError


def safe_name(upload: "UploadedFile[Any]") -> str:
    return get_valid_filename(f"_{upload.name}"[-120:]).removeprefix("_").lstrip(".") or "file"


def without_folder(message: str, path: Path) -> str:
    """Removes a file's folder from a message, since where the server keeps it helps no reader."""
    return message.replace(f"{path.parent}/", "")


@contextmanager
def as_temporary_file(upload: "UploadedFile[Any]") -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, safe_name(upload))
        with path.open("wb") as file:
            copyfileobj(upload, file)
        try:
            yield path
        except UserError as error:
            raise UserError(without_folder(str(error), path)) from None
