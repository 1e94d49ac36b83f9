"""The pages for LTI platforms and xAPI services."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from portal.accounts.models import ServiceToken
from portal.accounts.requests import calling_admin, get_or_post
from portal.accounts.tokens import issue_service_token
from portal.core.audit import Action, audit
from portal.core.forms.confirming import ask_first
from portal.core.forms.repeats import result_page
from portal.core.web import number_in, public_address
from portal.lti.models import Platform
from portal.manage.forms.connections import PlatformForm, ServiceForm


def _addresses(request: HttpRequest) -> dict[str, str]:
    return {name: public_address(request, f"lti-{name}") for name in ("start", "launch", "keyset")}


@get_or_post
def connections(request: HttpRequest) -> HttpResponse:
    admin, secret = calling_admin(request), ""
    if "revoke" in request.POST:
        service = get_object_or_404(ServiceToken, pk=number_in(request.POST, "revoke"))
        warning = _("Ergo will refuse this system's statements until you give it a new token.")
        if page := ask_first(request, _("Revoke"), warning, [service]):
            return page
        audit(admin, Action.CONNECTION_REMOVED, service)
        service.delete()
        return redirect("connections")
    form = ServiceForm(request.POST or None)
    if form.is_valid():
        secret, form = issue_service_token(admin, form.cleaned_data["name"]), ServiceForm()
    context = {
        "platforms": Platform.objects.all(),
        "services": ServiceToken.objects.prefetch_related("declined").order_by("pk"),
        "endpoint": f"{public_address(request, 'api:reference')}xapi/",
        "form": form,
        "secret": secret,
    }
    response = render(request, "manage/connections.html", context)
    return result_page(response) if secret else response


@get_or_post
def edit_platform(request: HttpRequest, platform_id: int | None = None) -> HttpResponse:
    admin = calling_admin(request)
    stored = None if platform_id is None else get_object_or_404(Platform, pk=platform_id)
    form = PlatformForm(request.POST or None, instance=stored)
    if form.is_valid():
        audit(admin, Action.CONNECTION_SAVED, form.save())
        messages.success(request, _("The platform is saved."))
        return redirect("connections")
    return render(request, "manage/platform.html", {"form": form, **_addresses(request)})
