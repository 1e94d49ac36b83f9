"""The page where a student reads and undoes their dismissals."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from portal.accounts.requests import caller, get_or_post
from portal.activity.views.history import PAGE_SIZE
from portal.core.web import go_back, number_in, page_of
from portal.courses.access import visible_objects


@get_or_post
def dismissals(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    if request.method == "POST":
        person.dismissals.filter(pk=number_in(request.POST, "undo")).delete()
        return go_back(request, reverse("dismissals"))
    page = page_of(request, person.dismissals.all(), PAGE_SIZE)
    objects = visible_objects(person).only("title").in_bulk([one.object_id for one in page])
    rows = [(one, objects.get(one.object_id)) for one in page]
    return render(request, "activity/dismissals.html", {"page": page, "rows": rows})
