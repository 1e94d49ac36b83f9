"""The page where a teacher says what an object requires."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from portal.accounts.requests import calling_teacher, get_or_post
from portal.catalogue.models import LearningObject
from portal.catalogue.prerequisites import add_prerequisite, remove_prerequisite
from portal.core.forms.confirming import ask_first
from portal.core.web import mistakes_as_messages, number_in
from portal.courses.requests import requested_object
from portal.search.picker import picker_results


@get_or_post
def prerequisites(request: HttpRequest, object_id: int) -> HttpResponse:
    teacher, obj = calling_teacher(request), requested_object(request, object_id)
    if obj.copy_of_id:
        return redirect("prerequisites", obj.copy_of_id)
    required = LearningObject.objects.filter(required_by__object=obj).only("title").distinct()
    if request.method == "POST":
        with mistakes_as_messages(request):
            if "add" in request.POST:
                add_prerequisite(
                    teacher, obj, requested_object(request, number_in(request.POST, "add"))
                )
            for one in required.filter(pk=number_in(request.POST, "remove")):
                warning = _("This will stop being a prerequisite of “%(title)s”, in every course.")
                if page := ask_first(request, _("Remove"), warning % {"title": obj}, [one]):
                    return page
                remove_prerequisite(teacher, obj, one)
        return redirect(request.get_full_path())
    context = {"object": obj, "required": list(required.order_by("pk"))}
    return render(request, "paths/prerequisites.html", context | picker_results(request))
