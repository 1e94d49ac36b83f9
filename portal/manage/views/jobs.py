"""The pages for background jobs, and for the snapshot's clusters and partitions."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.accounts.devices import IDENTIFY
from portal.accounts.requests import calling_admin, get_or_post
from portal.core.jobs import EVALUATE, REBUILD, claimable, enqueue, is_any_running, wake
from portal.core.models import Job
from portal.core.web import page_of
from portal.curation.federation.harvest import HARVEST
from portal.curation.link_checks import CHECK_LINKS
from portal.curation.tagging import SUGGEST
from portal.curation.uploads import IMPORT
from portal.manage import groupings
from portal.recommendations.models import PublishedSnapshot
from portal.recommendations.snapshots import current_engine, is_stale

PAGE_SIZE = 20
OVERDUE = timedelta(minutes=2)
TITLES = {
    REBUILD: _("Rebuild the recommendations"),
    EVALUATE: _("Compare the methods"),
    HARVEST: _("Harvest a page"),
    CHECK_LINKS: _("Check links"),
    IMPORT: _("Import a file"),
    SUGGEST: _("Suggest subjects"),
    IDENTIFY: _("Identify devices"),
}


@get_or_post
def jobs(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    if request.method == "POST":
        wake([enqueue(REBUILD).pk])
        return redirect("jobs")
    listed = Job.objects.filter(parent=None).defer("result", "arguments").order_by("-pk")
    failed_only = "failed" in request.GET
    page = page_of(
        request, listed.filter(state=Job.State.FAILED) if failed_only else listed, PAGE_SIZE
    )
    context = {
        "page": page,
        "rows": [(job, TITLES.get(job.name, job.name)) for job in page],
        "failed_only": failed_only,
        "is_busy": not all(job.has_ended for job in page),
        "is_stalled": not is_any_running()
        and claimable().filter(due_at__lt=timezone.now() - OVERDUE).exists(),
        "snapshot": PublishedSnapshot.objects.defer("weights").first(),
        "is_stale": is_stale(),
    }
    return render(request, "manage/jobs.html", context)


@require_safe
def groups(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    snapshot = current_engine().snapshot
    sizes = groupings.partition_sizes(snapshot)
    page = page_of(request, sizes, PAGE_SIZE)
    context = {
        "clusters": groupings.clusters(snapshot),
        "page": page,
        "partitions": groupings.partitions(snapshot, list(page)),
        "largest": sizes[0][1] if sizes else 0,
    }
    return render(request, "manage/groupings.html", context)
