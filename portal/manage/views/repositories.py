"""The pages for repositories, and for their harvests and uploads."""

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from portal.accounts.requests import calling_admin, get_or_post
from portal.catalogue.access import object_is_in
from portal.catalogue.listing import repository_sizes
from portal.catalogue.models import Repository
from portal.catalogue.saving import current_revision
from portal.core.errors import UserError
from portal.core.grouping import grouped
from portal.core.web import mistakes_as_messages, page_of
from portal.courses.models import FAVOURABLE, Course, Decision, Material
from portal.curation.federation.client import preview
from portal.curation.federation.harvest import (
    close_abandoned_runs,
    start_harvest,
)
from portal.curation.models import Run
from portal.curation.repositories import confirm_halted, edit_repository, unresolved_runs
from portal.curation.uploads import confirm_dry_run, start_dry_run, store
from portal.manage.forms.catalogue import RepositoryForm, UploadForm

RUNS_PER_PAGE = 15


@require_safe
def repositories(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    sizes = repository_sizes(current_revision())
    close_abandoned_runs()
    runs = unresolved_runs().only("repository", "state", "file")
    unresolved = grouped((run.repository_id, run) for run in runs)
    listed = [
        (one, sizes.get(one.pk, 0), unresolved[one.pk])
        for one in Repository.objects.order_by("name")
    ]
    return render(request, "manage/repositories.html", {"repositories": listed})


@get_or_post
def repository_settings(request: HttpRequest, repository_id: int | None = None) -> HttpResponse:
    admin = calling_admin(request)
    stored = repository_id and get_object_or_404(Repository, pk=repository_id)
    form = RepositoryForm(request.POST or None, instance=stored or None)
    context: dict[str, object] = {"form": form, "stored": stored}
    if form.is_valid():
        repository = form.save(commit=False)
        if "test" not in request.POST:
            edit_repository(admin, repository)
            return redirect(repository)
        try:
            context["identity"], context["records"], report = preview(repository)
            context["problems"] = list(report.lines())
        except UserError as error:
            form.add_error("url", str(error))
    return render(request, "manage/edit_repository.html", context)


@get_or_post
def repository_page(request: HttpRequest, repository_id: int) -> HttpResponse:
    calling_admin(request)
    repository = get_object_or_404(Repository, pk=repository_id)
    if "harvest" in request.POST and repository.url:
        return redirect(start_harvest(repository, full=request.POST["harvest"] == "full"))
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        file = store(form.cleaned_data["file"], "imports")
        dates, replaces = form.cleaned_data["dates"], form.cleaned_data["replaces"]
        return redirect(start_dry_run(repository, file, dates, replaces=replaces))
    close_abandoned_runs()
    runs = repository.runs.defer("titles", "problems")
    context = {
        "repository": repository,
        "form": form,
        "page": page_of(request, runs, RUNS_PER_PAGE),
    }
    return render(request, "manage/repository.html", context)


@get_or_post
def switch_repository(request: HttpRequest, repository_id: int) -> HttpResponse:
    """Enables or disables a repository. Before disabling it, it shows which courses use it."""
    admin = calling_admin(request)
    repository = get_object_or_404(Repository, pk=repository_id)
    if request.method == "POST":
        repository.is_enabled = "enable" in request.POST
        edit_repository(admin, repository)
        return redirect(repository)
    own = object_is_in(repository.learning_objects.all())
    in_lessons = Material.objects.filter(own).values("lesson__course")
    approved = Decision.objects.filter(own, verdict__in=FAVOURABLE).values("course")
    courses = Course.objects.filter(Q(pk__in=in_lessons) | Q(pk__in=approved))
    return render(request, "manage/disable.html", {"repository": repository, "courses": courses})


@require_safe
def run_page(request: HttpRequest, run_id: int) -> HttpResponse:
    calling_admin(request)
    close_abandoned_runs()
    run = get_object_or_404(
        Run.objects.select_related("repository", "job", "confirmation"), pk=run_id
    )
    headings = {"new": _("New"), "changed": _("Changed"), "withdrawn": _("Withdrawn")}
    lists = [
        (heading, run.counts.get(name), run.titles.get(name)) for name, heading in headings.items()
    ]
    return render(request, "manage/run.html", {"run": run, "lists": lists})


@require_POST
def confirm_run(request: HttpRequest, run_id: int) -> HttpResponse:
    """Carries out a dry run, or the withdrawals of a harvest that halted."""
    calling_admin(request)
    run = get_object_or_404(Run, pk=run_id)
    with mistakes_as_messages(request):
        if run.is_dry:
            return redirect(confirm_dry_run(run))
        confirm_halted(run)
    return redirect(run)
