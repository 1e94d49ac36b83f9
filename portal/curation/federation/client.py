"""Requests to an OAI-PMH repository."""

from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from itertools import islice
from typing import NamedTuple

import ftfy
import httpx
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.catalogue.formats.oai import oai_error, read_response
from portal.catalogue.formats.xml import Element, find, first_text, name_of, parse_xml, text_of
from portal.catalogue.models import Repository
from portal.catalogue.record import Record
from portal.core.errors import UserError
from portal.core.report import Report
from portal.curation.federation.network import FetchError, fetch

MAX_PAGE_BYTES = 50_000_000
SECONDS_PER_PAGE = 120
USUAL_WAIT = timedelta(seconds=30)
LONGEST_WAIT = timedelta(days=2)
PREVIEWED = 10


class BusyError(FetchError):
    def __init__(self, wait: timedelta) -> None:
        super().__init__(_("The repository is busy, and asks Ergo to wait."))
        self.wait = wait


class ProtocolError(UserError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message[:200]}".strip(": "))
        self.code = code


class Identity(NamedTuple):
    name: str
    takes_seconds: bool
    prefix: str


def base_url(text: str) -> str:
    """Removes OAI-PMH's parameters from an address, since people paste that of an answer."""
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise ValueError(str(error)) from None
    for name in ("verb", "metadataPrefix", "set", "from", "until", "resumptionToken"):
        url = url.copy_remove_param(name)
    return str(url.copy_with(fragment=None))


def oai_request(repository: Repository, verb: str, report: Report, **arguments: str) -> Element:
    """Sends one OAI-PMH request, and returns the parsed answer.

    Raises FetchError where asking again may help, and other UserErrors where it cannot.
    """
    given = {name: value for name, value in arguments.items() if value}
    url = httpx.URL(repository.url).copy_merge_params({"verb": verb, **given})
    answer = fetch(str(url), MAX_PAGE_BYTES, SECONDS_PER_PAGE, trusted_host=repository.trusted_host)
    if answer.status in (429, 503):
        raise BusyError(_wait(answer.headers.get("Retry-After", "")))
    # Whatever the status, since some servers send the protocol's errors as HTTP 422.
    if b"oai-pmh" not in answer.body[:4000].lower().replace(b"\0", b""):
        problem = _("The answer (HTTP %(status)d) is not OAI-PMH.") % {"status": answer.status}
        raise FetchError(problem) if answer.status >= 500 else UserError(problem)
    # The protocol demands UTF-8, so one stray byte must not make a page pass for another script.
    text, _encoding = ftfy.guess_bytes(answer.body)
    try:
        root = parse_xml(text, _("The answer"), report)
    except UserError as error:
        raise FetchError(str(error)) from None
    code, message = oai_error(root)
    if code and code != "noRecordsMatch":
        raise ProtocolError(code, message)
    if not code and (name_of(root) != "oai-pmh" or not find(root, verb.lower())):
        raise FetchError(
            _("The answer (HTTP %(status)d) is not OAI-PMH.") % {"status": answer.status}
        )
    return root


def _wait(retry_after: str) -> timedelta:
    try:
        if retry_after.strip().isdecimal():
            wait = timedelta(seconds=int(retry_after))
        else:
            moment = parsedate_to_datetime(retry_after)
            wait = moment.replace(tzinfo=moment.tzinfo or UTC) - timezone.now()
    except (ValueError, OverflowError):
        return USUAL_WAIT
    return min(max(wait, timedelta(seconds=1)), LONGEST_WAIT)


def identify(repository: Repository) -> Identity:
    root = oai_request(repository, "Identify", Report())
    return Identity(
        name=first_text(root, "identify/repositoryname"),
        takes_seconds="hh" in first_text(root, "identify/granularity").lower(),
        prefix=repository.prefix or _richest_prefix(repository),
    )


def _richest_prefix(repository: Repository) -> str:
    try:
        root = oai_request(repository, "ListMetadataFormats", Report())
    except BusyError:
        raise
    except UserError:
        return "oai_dc"  # Every repository must offer it.
    offered = map(text_of, find(root, "listmetadataformats/metadataformat/metadataprefix"))
    return next((name for name in offered if "lom" in name.lower() or name == "obaa"), "oai_dc")


def response_date(root: Element) -> datetime | None:
    try:
        moment = datetime.fromisoformat(first_text(root, "responsedate"))
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None


def preview(repository: Repository) -> tuple[Identity, list[Record], Report]:
    """Fetches a repository's identity and its first few records, and saves nothing."""
    identity, report = identify(repository), Report()
    root = oai_request(
        repository, "ListRecords", report, metadataPrefix=identity.prefix, set=repository.set_spec
    )
    live = (record for _at, record in read_response(root, _("Page 1"), report) if "title" in record)
    return identity, list(islice(live, PREVIEWED)), report
