"""Receives a request's body before Django reads any, and refuses one that is cut or too large."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from os import SEEK_END
from tempfile import SpooledTemporaryFile
from wsgiref.types import WSGIEnvironment

import orjson
from django.conf import settings
from django.contrib.auth import get_user
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import parse_header_parameters
from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.core.errors import is_disk_full
from portal.core.problems import disk_full, is_api, problem

REFUSAL = "ergo.body_refusal"
"""The key in the WSGI environment that says why the body was refused."""
MOST_BYTES_IN_MEMORY = 1 << 19
READ_BYTES = 1 << 16


class Refusal(Enum):
    CUT = auto()
    STALLED = auto()
    TOO_LARGE = auto()
    NEEDS_LENGTH = auto()
    DISK_FULL = auto()


class Body:
    """A body as it arrives. `finish` puts it, or the reason for refusing it, in the environment."""

    def __init__(self, environ: WSGIEnvironment) -> None:
        self.environ = environ
        self.stated_size = _stated_size(environ)
        self.size = 0
        self.refusal: Refusal | None = None
        self.file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY, buffering=0)  # noqa: SIM115

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self.check_size()
        try:
            # On a disk that is filling up, a write may take only a part.
            while chunk and not self.refusal:
                chunk = chunk[self.file.write(chunk) :]
        except OSError as error:
            if not is_disk_full(error):
                raise
            self.refusal = Refusal.DISK_FULL

    def is_small_with(self, chunk: bytes) -> bool:
        """Tells whether adding the chunk is sure to need neither the disk nor the database."""
        return self.size + len(chunk) <= MOST_BYTES_IN_MEMORY and not self.is_stated_large

    @property
    def is_stated_large(self) -> bool:
        return _is_upload_size(self.stated_size or 0)

    def check_size(self) -> None:
        size = max(self.size, self.stated_size or 0)
        if _is_upload_size(size) and size > self._limit:
            self.refusal = Refusal.TOO_LARGE

    @cached_property
    def _limit(self) -> int:
        return _size_limit(WSGIRequest(dict(self.environ)))

    def read_wsgi_input(self) -> None:
        self.check_size()
        if self.stated_size is not None:
            while not self.refusal and (left := self.stated_size - self.size):
                if not (chunk := self.environ["wsgi.input"].read(min(left, READ_BYTES))):
                    break
                self.add(chunk)
        elif self.environ.get("wsgi.input_terminated"):
            while not self.refusal and (chunk := self.environ["wsgi.input"].read(READ_BYTES)):
                self.add(chunk)
            if not self.refusal and (self.size or "HTTP_TRANSFER_ENCODING" in self.environ):
                self._check_end_by_content()
        elif "HTTP_TRANSFER_ENCODING" in self.environ:
            self.refusal = Refusal.NEEDS_LENGTH

    def _check_end_by_content(self) -> None:
        """Refuses a body of unstated length unless its content can show that it is whole.

        Granian's WSGI input ends in the same way whether a chunked body is whole or cut.
        """
        media_type, _parameters = self._content_type()
        if media_type == "application/json":
            self.file.seek(0)
            try:
                orjson.loads(self.file.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
            except orjson.JSONDecodeError:
                self.refusal = Refusal.CUT
        elif media_type != "multipart/form-data" and (media_type or self.size):
            self.refusal = Refusal.NEEDS_LENGTH

    def _content_type(self) -> tuple[str, dict[str, str]]:
        try:
            return parse_header_parameters(self.environ.get("CONTENT_TYPE", ""))
        except (ValueError, LookupError):
            return "", {}

    def _lacks_last_boundary(self) -> bool:
        """Tells whether a multipart body was cut short.

        Django's parser would keep the fields before the cut, and a part of the last.
        """
        media_type, parameters = self._content_type()
        has_body = self.size or "HTTP_TRANSFER_ENCODING" in self.environ
        if media_type != "multipart/form-data" or not has_body:
            return False
        self.file.seek(max(self.file.seek(0, SEEK_END) - READ_BYTES, 0))
        return f"--{parameters.get('boundary')}--".encode() not in self.file.read()

    def finish(self) -> None:
        if not self.refusal and (
            self.size < (self.stated_size or 0) or self._lacks_last_boundary()
        ):
            self.refusal = Refusal.CUT
        self.file.seek(0)
        self.environ.pop("HTTP_TRANSFER_ENCODING", None)
        self.environ["wsgi.input"] = self.file
        self.environ["CONTENT_LENGTH"] = str(0 if self.refusal else self.size)
        self.environ[REFUSAL] = self.refusal


def _stated_size(environ: WSGIEnvironment) -> int | None:
    length = str(environ.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else None


def _is_upload_size(size: int) -> bool:
    return size > (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0)


def _size_limit(request: HttpRequest) -> int:
    """Returns the most bytes that this sender may send. It runs before the session middleware."""
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    person = get_user(request)
    if isinstance(person, User) and person.can_teach and not is_api(request):
        return int(settings.ERGO_MAX_UPLOAD_BYTES)
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0


def whole_bodies(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Answers a request whose body was refused.

    Past this middleware, a body is whole and within its sender's limit.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        refusal = request.META.get(REFUSAL)
        # Under another entry point than Ergo's own, only the stated size is known.
        if REFUSAL not in request.META:
            (body := Body(request.META)).check_size()
            refusal = body.refusal
            body.file.close()
        if not refusal:
            return get_response(request)
        with translation.override(translation.get_language_from_request(request)):
            return _answer(request, refusal)

    return middleware


def _answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if refusal is Refusal.DISK_FULL:
        return disk_full(request)
    if refusal is Refusal.TOO_LARGE:
        detail = _("That is too large. The limit is 2.5 MB, or 1 GB for a teacher's upload.")
        return problem(request, 413, "too_large", detail)
    if refusal is Refusal.NEEDS_LENGTH:
        detail = _("This request needs a Content-Length header, so nothing was saved.")
        return problem(request, 411, "length_required", detail)
    detail = _("Only a part of this arrived, so nothing was saved. Please send it again.")
    return problem(request, 408 if refusal is Refusal.STALLED else 400, "incomplete", detail)
