"""Chooses the player that opens an object inside its page, and serves its file."""

from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import urlsplit

import filetype
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from portal.catalogue.containers import container_of
from portal.catalogue.documents import PageSize, page_sizes
from portal.catalogue.formats.fields import media_type
from portal.catalogue.models import LearningObject

FASTEST_WORDS_PER_SECOND = 8
FASTEST_SECONDS_PER_PAGE = 5
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/avif")
REMOTE_SUFFIXES = (".m4v", ".m4a", ".ogg", ".ogv", ".oga", ".flac")
"""The suffixes of media files, beyond those whose media type Python knows."""


@dataclass(frozen=True)
class Player:
    kind: str
    """video, audio, image, document or text."""
    source: str = ""
    pages: list[PageSize] = field(default_factory=list)
    seconds: int = 0
    """The least time in which it could be read. Scrolling faster is no progress."""

    @property
    def is_timed(self) -> bool:
        return self.kind in ("video", "audio")

    @property
    def origin(self) -> str:
        """The source that the page's content security policy must allow for another site's file."""
        address = urlsplit(self.source)
        return f"{address.scheme}:" if address.scheme else ""


def has_file(obj: LearningObject) -> bool:
    return bool(obj.file) and obj.file.storage.exists(obj.file.name or "")


def file_response(request: HttpRequest, obj: LearningObject) -> HttpResponse:
    """Serves an object's uploaded file.

    It supports range requests, which seeking in a video and resuming a download need.
    """
    if not has_file(obj):
        raise Http404
    path = obj.file.path
    headers = [
        # By its bytes again, since an import could have changed the format on record.
        ("Content-Type", filetype.guess_mime(path) or "application/octet-stream"),
        ("Content-Disposition", content_disposition_header(False, PurePosixPath(path).name)),
        ("Accept-Ranges", "bytes"),
    ]
    if obj.checksum:
        headers.append(
            ("Repr-Digest", f"sha-256=:{b64encode(bytes.fromhex(obj.checksum)).decode()}:")
        )
    response: HttpResponse = WhiteNoiseMiddleware.serve(StaticFile(path, headers), request)
    response["Content-Encoding"] = "identity"  # Compressing it would falsify the ranges.
    return response


def player_for(obj: LearningObject) -> Player | None:
    family = obj.format.partition("/")[0]
    if has_file(obj):
        source = reverse("file", args=[obj.pk])
        if family in ("video", "audio") or obj.format in PICTURES:
            return Player(family, source)
        if obj.format == "application/pdf" and (pages := page_sizes(obj.file.path)):
            return Player("document", source, pages, len(pages) * FASTEST_SECONDS_PER_PAGE)
    elif family in ("video", "audio") and _is_media_file(obj.url):
        return Player(family, obj.url)
    if obj.text:
        return Player("text", seconds=len(obj.text.split()) // FASTEST_WORDS_PER_SECOND)
    return None


def _is_media_file(url: str) -> bool:
    """Tells whether an address is that of a media file.

    Most links to a video lead to a page about it, which no player can open.
    """
    path = urlsplit(url).path
    suffix = PurePosixPath(path).suffix.lower()
    is_media = suffix in REMOTE_SUFFIXES or container_of(media_type(suffix) or "")
    # A wiki's page about a file is called "File:" and the file's name.
    return bool(is_media) and ":" not in path
