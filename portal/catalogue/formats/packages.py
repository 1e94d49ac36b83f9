"""SCORM and IMS content packages and Common Cartridges. A package is one object."""

import posixpath
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zipfile import BadZipFile, ZipFile

from portal.catalogue.formats.building import Placed, builder_at
from portal.catalogue.formats.oai import described
from portal.catalogue.formats.tidying import plain_text
from portal.catalogue.formats.xml import (
    MAX_MEGABYTES,
    Element,
    attribute,
    find,
    first_text,
    parse_xml,
    source_of,
)
from portal.core.errors import UserError
from portal.core.report import Report, quoted
from portal.core.tables.reader import read_bytes

MANIFEST = "imsmanifest.xml"
MAX_MEMBERS = 50_000
_FILE_BASE = re.compile(r"\$(?:IMS|1EdTech)[-_]CC[-_]FILEBASE\$/?", re.IGNORECASE)

Opener = Callable[[str], bytes | None]
"""Reads a file of the package by its path from the manifest, if it is there."""


def _inside(href: str) -> str | None:
    """A path from the manifest's folder, unless it leads out of it."""
    path = posixpath.normpath(
        _FILE_BASE.sub("", unquote(href)).replace("\\", "/").partition("?")[0]
    )
    return None if path.startswith(("/", "..")) or ":" in path or "\0" in path else path


def read_archive(path: Path, report: Report) -> Iterator[Placed]:
    """Nothing is unpacked to the disk."""
    try:
        with ZipFile(path) as archive:
            yield from _read_zip(archive, path, report)
    except (BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        raise UserError(f"{path} is damaged, protected by a password, or no ZIP archive.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def _read_zip(archive: ZipFile, path: Path, report: Report) -> list[Placed]:
    if len(archive.infolist()) > MAX_MEMBERS:
        raise UserError(f"{path} has over {MAX_MEMBERS:,} files.")
    members = {member.filename.replace("\\", "/").lower(): member for member in archive.infolist()}
    manifests = [name for name in members if posixpath.basename(name) == MANIFEST]
    if not manifests:
        raise UserError(f"{path} holds no record: it has no {MANIFEST}.")
    folder = posixpath.dirname(min(manifests, key=len))

    def read(name: str) -> bytes | None:
        member = members.get(posixpath.join(folder, name.lower()))
        if member and member.file_size > MAX_MEGABYTES * 1_000_000:
            raise UserError(f"{path}: {quoted(name)} unpacks to over {MAX_MEGABYTES} MB.")
        return archive.read(member) if member else None

    manifest = parse_xml(read(MANIFEST) or b"", f"{path}, {MANIFEST}", report)
    for resource in find(manifest, "resources/resource"):
        for file in find(resource, "file"):
            name = _inside(attribute(resource, "base") + attribute(file, "href"))
            if name and posixpath.join(folder, name.lower()) not in members:
                report.warn(f"{path}, {quoted(name)}", "the manifest lists a file that is missing")
    packed = {"format": ["application/zip"], "size": [str(path.stat().st_size)]}
    return _record(manifest, read, str(path), report, packed)


def read_manifest(manifest: Element, path: Path, report: Report) -> list[Placed]:
    """Of a package that is not zipped."""

    def read(name: str) -> bytes | None:
        file = (path.parent / name[:250]).resolve()
        is_inside = file.is_relative_to(path.parent.resolve()) and file.is_file()
        return read_bytes(file, MAX_MEGABYTES) if is_inside else None

    return _record(manifest, read, str(path), report, {})


def _record(
    manifest: Element, read: Opener, place: str, report: Report, defaults: dict[str, list[str]]
) -> list[Placed]:
    documents = find(manifest, "metadata")
    if location := first_text(manifest, "metadata/location"):
        name = _inside(location)
        if data := name and read(name):
            documents.append(parse_xml(data, f"{place}, {name}", report))
        else:
            report.warn(place, f"its metadata file {quoted(location)} is not in the package")
    written = next((found for document in documents for _, found in described(document)), {})

    default = next((attribute(group, "default") for group in find(manifest, "organizations")), "")
    outlines = find(manifest, "organizations/organization")
    outlines.sort(key=lambda outline: attribute(outline, "identifier") != default)
    titles = [
        plain_text(first_text(o, path)) for o in outlines[:1] for path in ("title", "item/title")
    ]
    titles = [title for title in (*written.get("title", ()), *titles) if title.strip()]
    written |= {
        "title": titles,
        # Exporters reuse one manifest identifier for different packages.
        "identifier": [
            f"{attribute(manifest, 'identifier')[:200]} {title[:200]}" for title in titles
        ],
        "url": [url for url in written.get("url", ()) if urlsplit(url[:8]).scheme],
    }
    for name, values in defaults.items():
        written[name] = [*written.get(name, ()), *values]
    return builder_at(place, report).build(
        written, "\n".join(map(source_of, [manifest, *documents[1:]]))
    )
