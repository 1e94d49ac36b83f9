"""Keeps a function's results until the request ends, so that it reads the database once."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.http import HttpRequest, HttpResponse

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_results: ContextVar[dict[Hashable, Any] | None] = ContextVar("results", default=None)


def request_cache(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Turns the cache on for requests that only read. Any other could change what it holds."""

    def middleware(request: HttpRequest) -> HttpResponse:
        token = _results.set({} if request.method in ("GET", "HEAD") else None)
        try:
            return get_response(request)
        finally:
            _results.reset(token)

    return middleware


def once_per_request(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Caches the function by its arguments. Callers share its result, and must not change it."""

    @wraps(function)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if (results := _results.get()) is None:
            return function(*args, **kwargs)
        if (key := (function, args, *kwargs.items())) not in results:
            results[key] = function(*args, **kwargs)
        result: Result = results[key]
        return result

    return cached
