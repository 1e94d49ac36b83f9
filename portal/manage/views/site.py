"""The pages for the site's settings, all courses, and the audit log."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from portal.accounts.people import named_like
from portal.accounts.requests import calling_admin, get_or_post
from portal.core.audit import Action, audit
from portal.core.forms.merging import locked_for_saving
from portal.core.models import AuditEntry, Site
from portal.core.site import site_settings
from portal.core.web import page_of, text_in
from portal.courses.models import Course
from portal.manage.forms.site import SiteForm

PAGE_SIZE = 50


@get_or_post
def settings_page(request: HttpRequest) -> HttpResponse:
    admin = calling_admin(request)
    site = Site.objects.get_or_create(pk=1)[0] if request.POST else site_settings()
    with locked_for_saving(request, site):
        form = SiteForm(request.POST or None, instance=site)
        if form.is_valid():
            form.save()
            for name in form.changed_data:
                audit(admin, Action.SETTING_CHANGED, f"{name} = {form.cleaned_data[name]}")
            messages.success(request, _("The settings are saved, and already apply."))
            return redirect("site-settings")
    return render(request, "manage/settings.html", {"form": form})


@require_safe
def courses(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    query = text_in(request.GET, "q")
    found = Course.objects.filter(title__icontains=query).prefetch_related("teachers")
    page = page_of(
        request, found.annotate(size=Count("enrolments")).order_by("title", "pk"), PAGE_SIZE
    )
    return render(request, "manage/courses.html", {"query": query, "page": page})


@require_safe
def audit_log(request: HttpRequest) -> HttpResponse:
    calling_admin(request)
    query, action = text_in(request.GET, "q"), text_in(request.GET, "action")
    entries = AuditEntry.objects.select_related("actor", "person")
    if query:
        people = named_like(query)
        entries = entries.filter(
            Q(actor__in=people) | Q(person__in=people) | Q(about__icontains=query)
        )
    context = {
        "query": query,
        "action": action,
        "actions": Action.choices,
        "page": page_of(request, entries.filter(action=action) if action else entries, PAGE_SIZE),
    }
    return render(request, "manage/audit.html", context)
