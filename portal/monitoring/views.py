"""Serves `/healthz` and `/metrics`."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from portal.accounts.tokens import use_token
from portal.monitoring.health import current_health, metrics_text


@login_not_required
@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    """Reports each part's health.

    It is 200 while the database answers, as pages need nothing else.
    """
    found = current_health()
    parts = {name: "ok" if getattr(found, name) else "down" for name in found._fields[:-1]}
    status = 200 if found.database else 503
    return JsonResponse({**parts, "snapshot_age": found.snapshot_age}, status=status)


@login_not_required
@never_cache
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    """Serves the metrics to an admin's browser or token."""
    token = use_token(request.headers.get("Authorization", "").removeprefix("Bearer "))
    if not getattr(token.user if token else request.user, "is_admin", False):
        raise Http404
    return HttpResponse(metrics_text(), "text/plain; version=0.0.4")
