"""Checks the links of repositories for which an admin has turned that on."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from portal.activity.dismissals import link_reports
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.duplicates import mark_copies
from portal.catalogue.models import FAILURES_OF_A_DEAD_LINK, LearningObject
from portal.catalogue.saving import next_revision
from portal.core.errors import UserError
from portal.core.jobs import enqueue
from portal.core.models import Job
from portal.curation.federation.network import fetch

CHECK_LINKS = "check links"
LINKS_PER_JOB = 20
SECONDS_PER_LINK = 10
GONE = (404, 410)
RECHECK = timedelta(days=30)
CONFIRM = timedelta(days=1)


def links_due() -> QuerySet[LearningObject]:
    now = timezone.now()
    is_suspect = Q(link_failures__range=(1, FAILURES_OF_A_DEAD_LINK - 1))
    return (
        objects_for_teachers()
        .filter(repository__checks_links=True)
        .exclude(url="")
        .filter(
            Q(link_checked_at=None)
            | Q(link_checked_at__lt=now - RECHECK)
            | (is_suspect & Q(link_checked_at__lt=now - CONFIRM))
        )
    )


def queue_link_checks() -> None:
    if links_due().exists():
        enqueue(CHECK_LINKS)


def check_links(job: Job) -> None:
    """Checks a few links, and leaves the next few until after a sweep, to be gentle on servers."""
    due = links_due().order_by(F("link_checked_at").asc(nulls_first=True), "pk")
    for obj in due.only("url", "link_failures")[:LINKS_PER_JOB]:
        _check(obj)
    queue_link_checks()


def _check(obj: LearningObject) -> None:
    """Checks one link, and saves the result.

    Only the server's own word that a page is gone counts as a failure, since an outage may be ours.
    """
    try:
        status = fetch(obj.url, 0, SECONDS_PER_LINK).status
        problem = f"HTTP {status}" if status >= 400 else ""
    except UserError as error:
        status, problem = 0, str(error)
    failures = (
        min(obj.link_failures + 1, FAILURES_OF_A_DEAD_LINK)
        if status in GONE
        else obj.link_failures * bool(problem)
    )
    unchanged = LearningObject.objects.filter(pk=obj.pk, url=obj.url)
    with transaction.atomic():
        if obj.has_dead_link != (failures == FAILURES_OF_A_DEAD_LINK):
            unchanged.update(revision=next_revision(), link_failures=failures)
            mark_copies(next_revision)
        unchanged.update(
            link_failures=failures, link_problem=problem[:200], link_checked_at=timezone.now()
        )


@transaction.atomic
def settle_link_reports(obj: LearningObject, *, is_dead: bool) -> None:
    """Saves an editor's finding on a link that students reported, and clears their reports."""
    link_reports().filter(object=obj).delete()
    LearningObject.objects.filter(pk=obj.pk).update(
        revision=next_revision(),
        link_failures=FAILURES_OF_A_DEAD_LINK * is_dead,
        link_problem="",
        link_checked_at=timezone.now(),
    )
    mark_copies(next_revision)
