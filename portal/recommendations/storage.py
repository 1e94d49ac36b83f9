"""Tables of arrays on the disk. Each is written once, under a new name, and then memory-mapped."""

import json
import shutil
from collections.abc import Collection
from functools import partial
from math import prod
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4
from zlib import crc32

import numpy as np
from django.core.files.storage import default_storage
from numpy.lib.format import descr_to_dtype, dtype_to_descr
from numpy.typing import NDArray

from recommender.snapshot import Snapshot, from_arrays, to_arrays

ROOT = "snapshots"
ARRAYS, INDEX, CHECKSUM = "arrays", "index.json", "checksum"
ALIGNMENT = 64

Table = TypeVar("Table")


def _path(folder: str) -> Path:
    return Path(default_storage.path(folder))


def write_arrays(rebuild_id: int, table: object, *, is_draft: bool = True) -> str:
    """Writes a table to a new folder, and returns the folder's name.

    A draft passes between a rebuild's jobs, and is deleted when the rebuild ends. A table's arrays
    share one file, since opening each would take most of a short job.
    """
    folder, index = f"{ROOT}/{rebuild_id}/{'drafts/' * is_draft}{uuid4().hex}", {}
    (path := _path(folder)).mkdir(parents=True)
    with (path / ARRAYS).open("wb") as file:
        for name, array in to_arrays(table):
            index[name] = array.shape, dtype_to_descr(array.dtype), file.tell()
            file.write(array.ravel().view(np.uint8).data)
            file.write(bytes(ALIGNMENT - file.tell() % ALIGNMENT))
    (path / INDEX).write_text(json.dumps(index))
    if not is_draft:
        (path / CHECKSUM).write_bytes(_checksum(path))
    return folder


def read_arrays(kind: type[Table], folder: str) -> Table:
    """Maps a stored table into memory.

    Raises OSError, ValueError or LookupError if it is missing, cut short or of another shape.
    """
    return from_arrays(kind, open_arrays(folder).__getitem__)


def open_arrays(folder: str) -> dict[str, NDArray[Any]]:
    """Maps a folder's arrays into memory, and returns them by name."""
    path = _path(folder)
    index, content = json.loads((path / INDEX).read_bytes()), np.memmap(path / ARRAYS, mode="r")
    return {
        name: np.frombuffer(content, descr_to_dtype(dtype), prod(shape), start).reshape(shape)
        for name, (shape, dtype, start) in index.items()
    }


def read_snapshot(folder: str) -> Snapshot:
    """Maps a stored snapshot into memory, in whichever layout it was written."""
    arrays = open_arrays(folder)
    if "student_ids.by_row" not in arrays:
        arrays = _from_first_layout(arrays)
    return from_arrays(Snapshot, arrays.__getitem__)


def _from_first_layout(arrays: dict[str, NDArray[Any]]) -> dict[str, NDArray[Any]]:
    """Converts the first release's snapshots, whose rows were the database's ids."""
    sizes = {
        "catalogue.object_ids.by_row": len(arrays["catalogue.facts"]),
        "catalogue.subject_ids.by_row": len(arrays["catalogue.taxonomy.paths"]),
        "student_ids.by_row": len(arrays["usage.history.objects.starts"]),
    }
    renamed = {
        name.replace(".trails.", ".first_openings.").replace("shelves.", "popular."): array
        for name, array in arrays.items()
    }
    return renamed | {name: np.arange(size) for name, size in sizes.items()}


def is_whole(folder: str) -> bool:
    """Checks a folder against its checksum. It reads every byte, so requests never call it."""
    try:
        return (_path(folder) / CHECKSUM).read_bytes() == _checksum(_path(folder))
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    checksum = crc32((folder / INDEX).read_bytes())
    with (folder / ARRAYS).open("rb") as file:
        for block in iter(partial(file.read, 1 << 20), b""):
            checksum = crc32(block, checksum)
    return checksum.to_bytes(4)


def stored_rebuilds() -> set[int]:
    return {int(path.name) for path in _path(ROOT).glob("*") if path.name.isdecimal()}


def delete_rebuilds(rebuild_ids: Collection[int]) -> None:
    for rebuild_id in rebuild_ids:
        _delete_folder(f"{ROOT}/{rebuild_id}")


def delete_drafts(rebuild_id: int) -> None:
    _delete_folder(f"{ROOT}/{rebuild_id}/drafts")


def _delete_folder(folder: str) -> None:
    # Another rebuild may be clearing the same folder.
    shutil.rmtree(_path(folder), ignore_errors=True)
