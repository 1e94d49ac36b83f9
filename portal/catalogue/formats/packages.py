"""Reads SCORM and IMS content packages and Common Cartridges. A package is one object."""

import posixpath
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zipfile import BadZipFile, ZipFile, ZipInfo

from django.utils.translation import gettext as _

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
FILE_BASE = re.compile(r"\$(?:IMS|1EdTech)[-_]CC[-_]FILEBASE\$/?", re.IGNORECASE)

Opener = Callable[[str], bytes | None]
"""Reads a file of the package by its path from the manifest, if it is there."""


def inside(href: str) -> str | None:
    """Returns a link as a path from the manifest's folder, or None if it leads out of it."""
    path = posixpath.normpath(FILE_BASE.sub("", unquote(href)).replace("\\", "/").partition("?")[0])
    return None if path.startswith(("/", "..")) or ":" in path or "\0" in path else path


def files_of(resource: Element) -> list[str]:
    """Returns the paths of a resource's files, with its main one first."""
    hrefs = (attribute(part, "href") for part in (resource, *find(resource, "file")))
    return [name for href in hrefs if href and (name := inside(attribute(resource, "base") + href))]


class Archive:
    """A zipped package. Nothing is unpacked to the disk."""

    def __init__(self, zipped: ZipFile, path: Path, report: Report) -> None:
        self.zipped, self.path = zipped, path
        if len(zipped.infolist()) > MAX_MEMBERS:
            problem = _("%(file)s has over %(most)s files.")
            raise UserError(problem % {"file": path, "most": f"{MAX_MEMBERS:,}"})
        self._members = {m.filename.replace("\\", "/").lower(): m for m in zipped.infolist()}
        manifests = [name for name in self._members if posixpath.basename(name) == MANIFEST]
        if not manifests:
            problem = _("%(file)s holds no record: it has no imsmanifest.xml.")
            raise UserError(problem % {"file": path})
        self._folder = posixpath.dirname(min(manifests, key=len))
        self.manifest = parse_xml(self.read(MANIFEST) or b"", f"{path}, {MANIFEST}", report)

    def member(self, name: str) -> ZipInfo | None:
        return self._members.get(posixpath.join(self._folder, name.lower()))

    def read(self, name: str) -> bytes | None:
        member = self.member(name)
        if member and member.file_size > MAX_MEGABYTES * 1_000_000:
            problem = _("%(file)s unpacks to over %(most)s MB.")
            place = f"{self.path}: {quoted(name)}"
            raise UserError(problem % {"file": place, "most": MAX_MEGABYTES})
        return self.zipped.read(member) if member else None


@contextmanager
def open_archive(path: Path, report: Report) -> Iterator[Archive]:
    try:
        with ZipFile(path) as zipped:
            yield Archive(zipped, path, report)
    except (BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
        problem = _("%(file)s is damaged, protected by a password, or no ZIP archive.")
        raise UserError(problem % {"file": path}) from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def read_archive(path: Path, report: Report) -> Iterator[Placed]:
    with open_archive(path, report) as archive:
        for resource in find(archive.manifest, "resources/resource"):
            for file in find(resource, "file"):
                name = inside(attribute(resource, "base") + attribute(file, "href"))
                if name and not archive.member(name):
                    place = f"{path}, {quoted(name)}"
                    report.warn(place, "the manifest lists a file that is missing")
        packed = {"format": ["application/zip"], "size": [str(path.stat().st_size)]}
        records = _record(archive.manifest, archive.read, str(path), report, packed)
    yield from records


def default_outline(manifest: Element) -> Element | None:
    default = next((attribute(group, "default") for group in find(manifest, "organizations")), "")
    outlines = find(manifest, "organizations/organization")
    return min(outlines, key=lambda one: attribute(one, "identifier") != default, default=None)


def read_manifest(manifest: Element, path: Path, report: Report) -> list[Placed]:
    """Reads the record of a package that is not zipped."""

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
        name = inside(location)
        if data := name and read(name):
            documents.append(parse_xml(data, f"{place}, {name}", report))
        else:
            report.warn(place, f"its metadata file {quoted(location)} is not in the package")
    written = next((found for document in documents for _kind, found in described(document)), {})

    outline = default_outline(manifest)
    paths = ("title", "item/title")
    titles = [] if outline is None else [plain_text(first_text(outline, path)) for path in paths]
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
