from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from portal.accounts.requests import caller
from portal.catalogue.access import visible_objects, visible_subjects
from portal.catalogue.models import SUMMARY_FIELDS
from portal.catalogue.saving import Tag

PAGE_SIZE = 24


@require_safe
def library(request: HttpRequest, subject_id: int | None = None) -> HttpResponse:
    person = caller(request)
    tree = visible_subjects(person)
    objects = visible_objects(person).only(*SUMMARY_FIELDS).order_by("pk")
    if subject_id is not None:
        if subject_id not in tree.by_id:
            raise Http404
        tags = Tag.objects.filter(subject__in=tree.below([subject_id]))
        objects = objects.filter(pk__in=tags.values("learningobject"))
    context = {
        "path": tree.path(subject_id),
        "subjects": tree.children(subject_id),
        "page": Paginator(objects, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    return render(request, "catalogue/library.html", context)
