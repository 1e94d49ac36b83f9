"""The page where a person downloads their data or erases their account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.requests import caller, get_or_post
from portal.core.site import site_settings
from portal.privacy.download import export
from portal.privacy.erasure import erase_own_account
from portal.privacy.forms import ErasureForm


@get_or_post
def own_data(request: HttpRequest) -> HttpResponse:
    person = caller(request)
    form = ErasureForm(person, request.POST if request.method == "POST" else None)
    if form.is_valid():
        erase_own_account(person)
        logout(request)
        messages.success(request, _("The account is erased."))
        return redirect("login")
    context = {"form": form, "days": site_settings().activity_days}
    return render(request, "privacy/own_data.html", context)


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        export(caller(request)),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, "ergo-data.json")},
    )
