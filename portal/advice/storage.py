"""Folders of `.npy` files. Each is written once, under a new name, and then memory-mapped."""

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4
from zlib import crc32

import numpy as np
from django.core.files.storage import default_storage
from numpy.typing import NDArray

from recommender.snapshot import from_arrays, to_arrays

ROOT = "snapshots"
CHECKSUM = "checksum"

Table = TypeVar("Table")


def write_arrays(rebuild_id: int, table: object, *, is_draft: bool = True) -> str:
    """A draft passes between a rebuild's jobs, and is deleted when the rebuild ends."""
    folder = f"{ROOT}/{rebuild_id}/{'drafts/' * is_draft}{uuid4().hex}"
    (path := Path(default_storage.path(folder))).mkdir(parents=True)
    for name, array in to_arrays(table):
        np.save(path / f"{name}.npy", array, allow_pickle=False)
    if not is_draft:
        (path / CHECKSUM).write_text(_checksum(path))
    return folder


def is_whole(folder: str) -> bool:
    """It reads every byte, so workers ask this and requests do not."""
    path = Path(default_storage.path(folder))
    try:
        return (path / CHECKSUM).read_bytes() == _checksum(path).encode()
    except OSError:
        return False


def _checksum(folder: Path) -> str:
    return " ".join(str(crc32(file.read_bytes())) for file in sorted(folder.glob("*.npy")))


def read_arrays(kind: type[Table], folder: str) -> Table:
    def read(name: str) -> NDArray[Any]:
        # A plain array over the same memory, since indexing np.memmap runs Python code.
        return np.asarray(np.load(default_storage.path(f"{folder}/{name}.npy"), mmap_mode="r"))

    return from_arrays(kind, read)


def stored_rebuilds() -> set[int]:
    return {int(name) for name in default_storage.listdir(ROOT)[0] if name.isdecimal()}


def delete_rebuilds(rebuild_ids: Collection[int]) -> None:
    for rebuild_id in rebuild_ids:
        _delete_folder(f"{ROOT}/{rebuild_id}")


def delete_drafts(rebuild_id: int) -> None:
    _delete_folder(f"{ROOT}/{rebuild_id}/drafts")


def _delete_folder(folder: str) -> None:
    # Another rebuild may be clearing the same folder.
    shutil.rmtree(default_storage.path(folder), ignore_errors=True)
