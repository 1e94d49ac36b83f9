"""The page that lists objects with faulty or missing metadata."""

from functools import lru_cache

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.accounts.requests import calling_admin
from portal.activity.dismissals import link_reports
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.models import FAILURES_OF_A_DEAD_LINK
from portal.catalogue.saving import Tag, current_revision
from portal.core.models import Job
from portal.core.queries import as_array
from portal.core.web import page_of
from portal.curation.link_checks import CHECK_LINKS

PAGE_SIZE = 50
DEAD = Q(link_failures__gte=FAILURES_OF_A_DEAD_LINK)
FAULTS = {
    "dead": (_("Dead links"), DEAD),
    "reported": (_("Reported by students"), Q(pk__in=link_reports().values("object"))),
    "doubtful": (_("Links that did not answer"), ~DEAD & ~Q(link_problem="")),
    "copies": (_("Duplicates"), Q(copy_of__isnull=False)),
    "content": (_("Nothing to open"), Q(url="", text="", file="")),
    "subjects": (_("No subject"), ~Q(pk__in=Tag.objects.values("learningobject"))),
    "description": (_("No description"), Q(description="")),
    "language": (_("No language"), Q(language="")),
    "difficulty": (_("No difficulty"), Q(difficulty="")),
    "length": (_("No length"), Q(learning_time=None, duration=None)),
}


@lru_cache(maxsize=1)
def objects_by_fault(*version: object) -> dict[str, list[int]]:
    """Returns the ids of the objects that have each fault.

    This reads the whole catalogue, so the result is cached until that changes.
    """
    tests = {
        f"_{name}": ExpressionWrapper(test, BooleanField())
        for name, (_label, test) in FAULTS.items()
    }
    rows = objects_for_teachers().order_by("pk").annotate(**tests).values_list("pk", *tests)
    ids, *flags = as_array(rows, 1 + len(tests)).T
    return {name: ids[own > 0].tolist() for name, own in zip(FAULTS, flags, strict=True)}


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    # Reports and link checks take no revision.
    faulty = objects_by_fault(
        current_revision(),
        tuple(link_reports().values_list("object").order_by("object").distinct()),
        Job.objects.filter(name=CHECK_LINKS).values_list("pk", "state").last(),
    )
    faults = [(name, label, len(faulty[name])) for name, (label, _test) in FAULTS.items()]
    chosen = request.GET.get("fault", "")
    if chosen not in FAULTS:
        chosen = next((name for name in FAULTS if faulty[name]), "dead")
    page = page_of(request, faulty[chosen], PAGE_SIZE)
    listed = objects_for_teachers().filter(pk__in=page.object_list).order_by("pk")
    page.object_list = listed.select_related("repository", "copy_of__repository").only(
        "title", "link_problem", "repository__name", "copy_of__title", "copy_of__repository__name"
    )
    return render(
        request, "manage/catalogue_health.html", {"faults": faults, "chosen": chosen, "page": page}
    )
