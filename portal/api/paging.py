"""Splits lists into pages. A cursor names a place in an order that later changes cannot shift."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from django.core import signing
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from portal.api.base import Endpoint, Serializer

MAX_LIMIT = 100


class PageQuery(Serializer):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_LIMIT, default=20)
    cursor = serializers.CharField(max_length=4000, required=False, help_text="As in `next`.")


@cache
def list_of(item: type[serializers.Serializer[Any]]) -> type[Serializer]:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return type(f"{item.__name__}List", (Serializer,), fields)


def write_cursor(request: Request, place: object) -> str:
    return signing.Signer(salt=request.path).sign_object(place, compress=True)


def read_cursor(request: Request, cursor: str | None) -> Any:
    try:
        return signing.Signer(salt=request.path).unsign_object(cursor) if cursor else None
    except signing.BadSignature:
        raise serializers.ValidationError(
            {"cursor": _("This cursor is not from this list.")}
        ) from None


def next_page(request: Request, place: object) -> str:
    return replace_query_param(request.build_absolute_uri(), "cursor", write_cursor(request, place))


def paged(
    view: Endpoint,
    rows: QuerySet[Any, Any],
    present: Callable[[list[Any]], Iterable[Any]],
    order: str = "pk",
) -> Response:
    """Answers with one page of the rows, and the address of the next.

    `order` names a column of unique whole numbers. With a minus sign, it descends.
    """
    asked, key = view.query(PageQuery), order.removeprefix("-")
    if (after := read_cursor(view.request, asked.get("cursor"))) is not None:
        rows = rows.filter(**{f"{key}__{'gt' if key == order else 'lt'}": after})
    found = list(rows.order_by(order)[: asked["limit"] + 1])
    page, following = found[: asked["limit"]], None
    if len(found) > len(page):
        following = next_page(view.request, getattr(page[-1], key))
    return Response({"results": list(present(page)), "next": following})


def whole(results: Iterable[Any]) -> Response:
    """Answers with a list that is short by nature, as a single page."""
    return Response({"results": list(results), "next": None})
