"""Finds a resource that several repositories hold, and marks all its objects but one as copies."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from typing import Any
from urllib.parse import unquote, urlsplit

from django.db.models import Count

from portal.catalogue.access import objects_for_students
from portal.catalogue.models import LearningObject
from portal.core.grouping import grouped
from portal.core.text import folded


def url_key(url: str) -> str:
    """Returns a key for an address that ignores its scheme, www, a last slash and tracking."""
    if not url:
        return ""
    parts = urlsplit(url)
    host = parts.netloc.lower().removeprefix("www.").removesuffix(":80").removesuffix(":443")
    query = sorted(pair for pair in parts.query.split("&") if not pair.startswith("utm_") and pair)
    plain = (
        host.replace("dx.doi.org", "doi.org"),
        unquote(parts.path).rstrip("/"),
        query,
        parts.fragment,
    )
    return blake2b(repr(plain).encode(), digest_size=16).hexdigest()


def mark_copies(next_revision: Callable[[], int]) -> None:
    live = objects_for_students().exclude(url_key="")
    shared = (
        live.values("url_key").annotate(held=Count("repository", distinct=True)).filter(held__gt=1)
    )
    rows = live.filter(url_key__in=shared.values("url_key")).order_by("pk")
    named = rows.values_list(
        "pk", "url_key", "repository_id", "title", "cost", "link_failures", named=True
    )
    groups = grouped((row.url_key, row) for row in named)
    wanted = dict(pair for group in groups.values() for pair in _copies(group))
    marked = dict(LearningObject.objects.exclude(copy_of=None).values_list("pk", "copy_of"))
    if wanted != marked:
        revision = next_revision()
        for pk in wanted.keys() | marked.keys():
            if wanted.get(pk) != marked.get(pk):
                LearningObject.objects.filter(pk=pk).update(
                    copy_of=wanted.get(pk), revision=revision
                )


def _copies(group: Sequence[Any]) -> Iterator[tuple[int, int]]:
    """Yields (copy's id, canonical id) among objects with one address.

    Where a repository gives many objects one address, titles must agree too.
    """
    is_front_page = max(Counter(row.repository_id for row in group).values()) > 1
    for same in grouped(
        (folded(row.title) if is_front_page else "", row) for row in group
    ).values():
        canonical = min(same, key=lambda row: (row.link_failures, row.cost == "yes"))
        yield from (
            (row.pk, canonical.pk) for row in same if row.repository_id != canonical.repository_id
        )
