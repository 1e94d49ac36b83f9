"""Folders of `.npy` files. Each is written once, under a new name, and then memory-mapped."""

import io
from collections.abc import Collection
from contextlib import suppress
from typing import Any, TypeVar
from uuid import uuid4

import numpy as np
from django.core.files import File
from django.core.files.storage import default_storage
from numpy.typing import NDArray

from recommender.snapshot import from_arrays, to_arrays

ROOT = "snapshots"

Table = TypeVar("Table")


def write_arrays(rebuild_id: int, table: object, *, is_draft: bool = True) -> str:
    """A draft passes between a rebuild's jobs, and is deleted when the rebuild ends."""
    folder = f"{ROOT}/{rebuild_id}/{'drafts/' * is_draft}{uuid4().hex}"
    for name, array in to_arrays(table):
        content = io.BytesIO()
        np.save(content, array, allow_pickle=False)
        default_storage.save(f"{folder}/{name}.npy", File(content))
    return folder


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
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(folder)
        for name in folders:
            _delete_folder(f"{folder}/{name}")
        for name in files:
            default_storage.delete(f"{folder}/{name}")
        default_storage.delete(folder)
