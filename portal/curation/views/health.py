from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from portal.accounts.requests import calling_admin
from portal.activity.marks import link_reports
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.models import FAILURES_OF_A_DEAD_LINK
from portal.catalogue.saving import Tag
from portal.core.web import page_of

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


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    objects = objects_for_teachers()
    counts = objects.aggregate(
        **{f"_{name}": Count("pk", filter=test) for name, (_label, test) in FAULTS.items()}
    )
    faults = [(name, label, counts[f"_{name}"]) for name, (label, _test) in FAULTS.items()]
    chosen = request.GET.get("fault", "")
    if chosen not in FAULTS:
        chosen = next((name for name, _label, count in faults if count), "dead")
    listed = objects.filter(FAULTS[chosen][1]).select_related("repository", "copy_of__repository")
    light = listed.only(
        "title", "link_problem", "repository__name", "copy_of__title", "copy_of__repository__name"
    )
    page = page_of(request, light.order_by("pk"), PAGE_SIZE)
    return render(
        request, "curation/health.html", {"faults": faults, "chosen": chosen, "page": page}
    )
