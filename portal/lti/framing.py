"""Lets a launched session live in its platform's frame, where ordinary cookies are blocked."""

from http.cookies import Morsel

from django.http import HttpRequest, HttpResponse

from portal.accounts.middleware import View
from portal.core.web import FRAMED_BY, allow


def partition(cookie: "Morsel[str]") -> None:
    """Marks a cookie as partitioned.

    Browsers keep such a cookie for this one embedding site, and so need not block it.
    """
    cookie["secure"] = True
    cookie["samesite"] = "None; Partitioned"  # Python 3.11 does not know the attribute.


def framed_sessions(get_response: View) -> View:
    """Lets a launched session's platform frame its pages, and partitions its cookies.

    It goes inside the middleware of the security policy, and outside that of sessions.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and (origin := request.session.get(FRAMED_BY)):
            allow(response, "frame-ancestors", origin)
            response.headers.pop("X-Frame-Options")
            for cookie in response.cookies.values():
                partition(cookie)
        return response

    return middleware
