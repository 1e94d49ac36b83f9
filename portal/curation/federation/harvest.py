"""Harvests a repository, one page to a job.

The run's row holds its place, so it resumes after any interruption.
"""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import blake2b

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from portal.catalogue.formats.oai import listed, oai_error, read_response
from portal.catalogue.formats.xml import Element, attribute, find, first_text
from portal.catalogue.models import LearningObject, Repository
from portal.catalogue.record import Record
from portal.catalogue.saving import (
    RECORDS_PER_TRANSACTION,
    connect_objects,
    save_chunk,
    save_records,
)
from portal.core.errors import UserError
from portal.core.grouping import chunks
from portal.core.jobs import wake
from portal.core.models import Job
from portal.core.report import Report
from portal.curation.federation.client import (
    BusyError,
    ProtocolError,
    identify,
    oai_request,
    response_date,
)
from portal.curation.federation.network import FetchError
from portal.curation.models import Run

HARVEST = "harvest"
COMPARE_EVERY = timedelta(days=30)
LARGE_SHARE = 0.25
FEW_OBJECTS = 3
MOST_RESTARTS = 5
MOST_FAILURES = 3
MOST_WAITS = 10
MOST_PAGES = 100_000
PAGES_REMEMBERED = 200
EXPIRED = ("badResumptionToken", "noRecordsMatch")


@dataclass
class Cursor:
    source: list[str]
    """The address, prefix and set that the harvest is of."""
    is_full: bool
    began: str
    """When the harvest began, by Ergo's clock.

    An object last seen before this has vanished from a full list.
    """
    prefix: str = ""
    since: str = ""
    token: str = ""
    first_response: str = ""
    total: int = 0
    listed: int = 0
    pages: int = 0
    digests: list[str] = field(default_factory=list)
    restarts: int = 0
    failures: int = 0
    waits: int = 0


@transaction.atomic
def start_harvest(repository: Repository, *, full: bool = False) -> Run:
    """Starts a harvest, or returns the one under way.

    A new one takes up where an incomplete one stopped.
    """
    repository = Repository.objects.select_for_update(no_key=True).get(pk=repository.pk)
    close_abandoned_runs()
    last = repository.runs.filter(file="").first()
    if last and last.state == Run.State.RUNNING:
        return last
    source, now = [repository.url, repository.prefix, repository.set_spec], timezone.now()
    previous = Cursor(**last.cursor) if last and last.cursor["source"] == source else None
    is_due = not repository.compared_at or now - repository.compared_at > COMPARE_EVERY
    is_sure = previous and repository.watermark and last and last.state != Run.State.HELD
    cursor = Cursor(source, full or is_due or not is_sure, now.isoformat())
    if last and previous and last.state == Run.State.FAILED:
        if previous.token and previous.is_full >= full:
            cursor = replace(previous, restarts=0, failures=0, waits=0)
        cursor.is_full |= previous.is_full
    return _save_and_queue_next(Run.objects.create(repository=repository), cursor, timedelta())


def close_abandoned_runs() -> None:
    for run in Run.objects.filter(
        state=Run.State.RUNNING, job__state=Job.State.FAILED
    ).select_related("job"):
        run.state, run.error = Run.State.FAILED, run.job.error if run.job else ""
        run.save()


def start_due_harvests() -> None:
    scheduled = Repository.objects.filter(is_enabled=True, harvest_days__gt=0).exclude(url="")
    for repository in scheduled.annotate(last=Max("runs__started_at", filter=Q(runs__file=""))):
        if not repository.last or timezone.now() - repository.last >= timedelta(
            repository.harvest_days
        ):
            start_harvest(repository)


@transaction.atomic
def _save_and_queue_next(run: Run, cursor: Cursor, wait: timedelta | None) -> Run:
    """Saves the run's place, and queues its next page unless `wait` is None."""
    if wait is not None:
        run.job = Job.objects.create(name=HARVEST, due_at=timezone.now() + wait)
        wake([] if wait else [run.job.pk])
    run.cursor = asdict(cursor)
    run.save()
    return run


def harvest_page(job: Job) -> None:
    """Harvests the run's next page. If that fails or halts, the job fails. A retry is a new job.

    Safe to repeat: records are upserted, and a run belongs to its latest job alone.
    """
    run = Run.objects.select_related("repository").filter(job=job, state=Run.State.RUNNING).first()
    if run is None:
        return
    cursor, report, wait = Cursor(**run.cursor), Report(), None
    try:
        root = _next_page(run.repository, cursor, report)
        _take_page(run.repository, root, cursor, report)
        run.error, cursor.failures, cursor.waits = "", 0, 0
        if cursor.token:
            wait = timedelta()
        else:
            _finish(run, cursor, report)
    except UserError as error:
        run.error, wait = str(error), _wait_after(error, cursor)
        if wait is None:
            run.state = Run.State.FAILED
            connect_objects(Report())
    run.absorb(report)
    _save_and_queue_next(run, cursor, wait)
    if run.error:
        raise UserError(f"{run.repository}: {run.error}")


def _wait_after(error: UserError, cursor: Cursor) -> timedelta | None:
    if isinstance(error, BusyError):
        cursor.waits += 1
        return error.wait if cursor.waits <= MOST_WAITS else None
    if isinstance(error, FetchError):
        cursor.failures += 1
        return timedelta(seconds=cursor.failures) if cursor.failures < MOST_FAILURES else None
    was_expired = isinstance(error, ProtocolError) and error.code in EXPIRED and cursor.token
    # The same window again, from its start.
    cursor.token, cursor.digests, cursor.restarts = "", [], cursor.restarts + 1
    return timedelta() if was_expired and cursor.restarts <= MOST_RESTARTS else None


def _next_page(repository: Repository, cursor: Cursor, report: Report) -> Element:
    if cursor.token:
        root = oai_request(repository, "ListRecords", report, resumptionToken=cursor.token)
        code, message = oai_error(root)
        # Some servers end a whole list with "no records", and others say so of a lost token.
        if code and not 0 < cursor.total <= cursor.listed:
            raise ProtocolError(code, message)
        return root
    cursor.listed = 0
    if not cursor.prefix:
        identity = identify(repository)
        cursor.prefix = identity.prefix
        if repository.watermark and not cursor.is_full:
            pattern = "%Y-%m-%dT%H:%M:%SZ" if identity.takes_seconds else "%Y-%m-%d"
            cursor.since = repository.watermark.strftime(pattern)
    window = {"metadataPrefix": cursor.prefix, "set": repository.set_spec, "from": cursor.since}
    return oai_request(repository, "ListRecords", report, **window)


def _take_page(repository: Repository, root: Element, cursor: Cursor, report: Report) -> None:
    identifiers, token = list(listed(root)), first_text(root, "listrecords/resumptiontoken")
    digest = blake2b(repr(identifiers or token).encode(), digest_size=8).hexdigest()
    if token and (digest in cursor.digests or cursor.pages >= MOST_PAGES):
        raise UserError(_("The repository sends the same page again and again."))
    place = _("Page %(number)d") % {"number": cursor.pages + 1}
    records = [record for _at, record in read_response(root, place, report)]
    for chunk in chunks(records, RECORDS_PER_TRANSACTION):
        save_chunk(repository, chunk, report)
    # Refused records too: they are faulty, and have not vanished.
    for names in chunks(identifiers, RECORDS_PER_TRANSACTION):
        repository.learning_objects.filter(identifier__in=names).update(seen_at=timezone.now())

    if not cursor.first_response and (moment := response_date(root)):
        cursor.first_response = moment.isoformat()
    sizes = (
        attribute(mark, "completelistsize") for mark in find(root, "listrecords/resumptiontoken")
    )
    cursor.total = next(
        (int(size) for size in sizes if size.isdecimal() and len(size) < 10), cursor.total
    )
    cursor.token, cursor.pages = token, cursor.pages + 1
    cursor.listed += len(identifiers)
    cursor.digests = [*cursor.digests, digest][-PAGES_REMEMBERED:]


def _harvested(run: Run) -> QuerySet[LearningObject]:
    return run.repository.learning_objects.filter(is_withdrawn=False).exclude(seen_at=None)


def vanished(run: Run) -> QuerySet[LearningObject]:
    return _harvested(run).filter(seen_at__lt=datetime.fromisoformat(run.cursor["began"]))


def _finish(run: Run, cursor: Cursor, report: Report) -> None:
    gone, held = (vanished(run).count(), _harvested(run).count()) if cursor.is_full else (0, 0)
    if gone and (gone == held or gone > max(FEW_OBJECTS, LARGE_SHARE * held)):
        problem = _(
            "%(gone)d of %(held)d objects have vanished from the source, so none was withdrawn."
        )
        run.state, run.error = Run.State.HELD, problem % {"gone": gone, "held": held}
        connect_objects(report)
    else:
        _succeed(run, cursor, report)


def _succeed(run: Run, cursor: Cursor, report: Report) -> None:
    identifiers = list(vanished(run).values_list("identifier", flat=True)) if cursor.is_full else []
    records: list[Record] = [{"identifier": name, "is_withdrawn": True} for name in identifiers]
    save_records(run.repository, records, report)
    marks = {"watermark": cursor.first_response or None}
    if cursor.is_full:
        marks["compared_at"] = cursor.began
    Repository.objects.filter(pk=run.repository_id).update(**marks)
    run.state, run.error = Run.State.DONE, ""


def confirm_withdrawals(run: Run) -> None:
    """Withdraws what vanished from a halted harvest, once an admin says that it is really gone."""
    report = Report()
    _succeed(run, Cursor(**run.cursor), report)
    run.absorb(report)
    run.save()
