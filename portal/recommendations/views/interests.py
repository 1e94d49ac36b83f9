from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from portal.accounts.requests import caller, get_or_post
from portal.core.web import number_in
from portal.courses.access import visible_subjects
from portal.profiles.saving import amend_profile, mute_subject
from portal.recommendations.interest_timeline import interest_timeline


@get_or_post
def interests(request: HttpRequest) -> HttpResponse:
    """The first page of "What Ergo knows about me"."""
    person = caller(request)
    if request.method == "POST":
        if "personal" in request.POST:
            amend_profile(person, is_personal=request.POST["personal"] == "on")
        elif "remove" in request.POST:
            person.interests.filter(subject=number_in(request.POST, "remove")).delete()
        elif subject := visible_subjects(person).by_id.get(number_in(request.POST, "mute")):
            mute_subject(person, subject)
        return redirect("interests")
    context = {
        "timeline": interest_timeline(person),
        "stated": person.interests.select_related("subject").order_by("is_muted", "pk"),
    }
    return render(request, "recommendations/interests.html", context)
