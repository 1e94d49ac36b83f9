"""Middleware for the public host, the security policy, limits, oversized ids and last slashes."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from csp.middleware import CSPMiddleware
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.common import CommonMiddleware
from django.utils.deprecation import MiddlewareMixin

from portal.core.limits import LimitError
from portal.core.problems import problem

LARGEST_ID = 2**31 - 1


class PublicHost(MiddlewareMixin):
    """Gives each request the host of ERGO_URL, so that every absolute address is built on it."""

    def process_request(self, request: HttpRequest) -> None:
        if not settings.ERGO_URL:
            return
        public, own_host = urlsplit(settings.ERGO_URL), request.get_host()
        request.META["HTTP_HOST"] = public.netloc
        # A form sent from a page of another allowed host must still be known as one of Ergo's.
        own_origin, public_origin = (
            f"{request.scheme}://{own_host}",
            f"{public.scheme}://{public.netloc}",
        )
        for header in ("HTTP_ORIGIN", "HTTP_REFERER"):
            if f"{request.META.get(header)}/".startswith(f"{own_origin}/"):
                request.META[header] = public_origin + request.META[header].removeprefix(own_origin)


class SecurityPolicy(CSPMiddleware):
    """Sends the content security policy, with the changes that `allow` made for this response."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> Any:
        parts = super().get_policy_parts(request, response, report_only)
        if not report_only:
            parts.replace = getattr(response, "policy_changes", parts.replace)
        return parts


class LimitsAsPages(MiddlewareMixin):
    """Answers 429 when a view reaches a limit."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, LimitError):
            return None
        response = problem(request, 429, "throttled", str(error))
        response["Retry-After"] = error.seconds
        return response


class BoundedIds:
    """Answers 404 for a number in an address that no row could have, so that it never overflows."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: HttpRequest, view: Any, args: Any, kwargs: Any) -> None:
        if any(isinstance(value, int) and value > LARGEST_ID for value in kwargs.values()):
            raise Http404


class SlashesForReading(CommonMiddleware):
    """Redirects to add a missing last slash only for GET and HEAD.

    Many clients follow a redirect with a GET, and would believe that their write was taken.
    """

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)
