"""Adds a teacher's own objects, from a link or a file, and fills in what can be known of them."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import unquote, urlsplit

import filetype
from bs4 import BeautifulSoup
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.catalogue.formats import fields
from portal.catalogue.models import LearningObject, Repository
from portal.catalogue.saving import (
    DEFAULT_REPOSITORY,
    Change,
    new_identifier,
    next_revision,
    write_changes,
)
from portal.catalogue.visibility import Visibility
from portal.catalogue.vocabularies import language_tag
from portal.core.errors import UserError
from portal.core.site import site_settings
from portal.core.tables.reader import MAX_CELL_CHARACTERS
from portal.core.text import decoded
from portal.courses.models import Course
from portal.curation.federation.network import fetch
from portal.curation.uploads import store

PAGE_BYTES = 200_000
SECONDS_PER_LINK = 8
MARKDOWN = (".md", ".markdown", ".txt")


def describe_link(url: str) -> dict[str, Any]:
    """Returns metadata from a link's address and, if an admin allows the visit, from its server."""
    name = PurePath(unquote(urlsplit(url).path))
    values: dict[str, Any] = {
        "url": url,
        "title": name.stem.replace("_", " ") or urlsplit(url).hostname,
        "format": fields.media_type(name.suffix) or "",
    }
    if not site_settings().reads_links:
        return values
    with suppress(UserError):
        status, headers, body = fetch(url, PAGE_BYTES, SECONDS_PER_LINK, in_part=True)
        if status == 200:
            values["format"] = (
                fields.media_type(headers.get("Content-Type", "")) or values["format"]
            )
            length = headers.get("Content-Length", "")
            if values["format"] == "text/html":
                values |= _describe_page(body)
            elif length.isdecimal() and len(length) < 15:
                values["size"] = int(length)
    return values


def _describe_page(body: bytes) -> dict[str, str]:
    page = BeautifulSoup(body, "lxml")
    summary = page.select_one('meta[name="description" i], meta[property="og:description"]')
    found = {
        "title": page.title and page.title.text,
        "description": summary and summary.get("content"),
        "language": page.html and language_tag(str(page.html.get("lang", ""))),
    }
    return {
        name: fields.line(str(value))
        for name, value in found.items()
        if value and str(value).strip()
    }


def describe_upload(upload: "UploadedFile[Any]") -> dict[str, Any]:
    """Stores an upload, and returns its metadata.

    The format is read from the file's bytes, so that none can run as a page.
    """
    name = PurePath(upload.name or "")
    values = {
        "title": name.stem.replace("_", " "),
        "size": upload.size,
        "date": timezone.localdate(),
    }
    if name.suffix.lower() in MARKDOWN:
        text = decoded(upload.read()) if (upload.size or 0) <= MAX_CELL_CHARACTERS else None
        if not text or "\0" in text:
            raise UserError(_("A Markdown file must be text, of at most 1 MB."))
        text = fields.paragraphs(text)
        heading, _newline, rest = text.partition("\n")
        if heading.startswith("# ") and rest:
            values["title"], text = heading[2:], rest.strip()
        return values | {"format": "text/markdown", "text": text}
    head = upload.read(8192)
    media_type = filetype.guess_mime(head) or ""
    if media_type == "audio/ogg" and b"\x80theora" in head:
        media_type = "video/ogg"
    if media_type != "application/pdf" and not media_type.startswith(
        ("video/", "audio/", "image/")
    ):
        raise UserError(_("Upload a video, a recording, a PDF, an image or Markdown."))
    file = store(upload, "uploads")
    with Path(default_storage.path(file)).open("rb") as stored:
        checksum = file_digest(stored, "sha256").hexdigest()
    return values | {"format": media_type, "file": file, "checksum": checksum}


def add_object(
    teacher: User, values: dict[str, Any], course: Course | None = None
) -> LearningObject:
    """Adds a teacher's object, which only teachers see until its form has been saved."""
    return add_objects(teacher, [values | {"visibility": Visibility.TEACHERS}], course)[0]


@transaction.atomic
def add_objects(
    teacher: User, described: Sequence[dict[str, Any]], course: Course | None
) -> list[LearningObject]:
    revision = next_revision()
    repository, _created = Repository.objects.get_or_create(name=DEFAULT_REPOSITORY)
    changes = [
        Change(
            LearningObject(
                repository=repository, identifier=new_identifier(), owner=teacher, course=course
            ),
            values
            | {"title": fields.line(values["title"])[: fields.TITLE_LENGTH] or _("Untitled")},
        )
        for values in described
    ]
    write_changes(changes, revision)
    return [change.object for change in changes]
