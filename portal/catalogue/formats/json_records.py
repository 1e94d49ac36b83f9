"""Reads schema.org and LRMI in JSON-LD, and Ergo's own JSON lines. No context is ever fetched."""

import json
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup

from portal.catalogue.formats.building import FIELDS, Placed, builder_at
from portal.catalogue.formats.fields import write_path
from portal.catalogue.formats.tidying import plain_text, tidied
from portal.catalogue.vocabularies import last_part
from portal.core.errors import UserError
from portal.core.report import Report

MAX_DEPTH = 50
PROPERTIES = {
    "identifier": ("id", "identifier"),
    "title": ("name", "headline"),
    "description": ("description", "abstract"),
    "keywords": ("keywords",),
    "language": ("inlanguage",),
    "authors": ("author", "creator"),
    "publisher": ("publisher", "provider"),
    "date": ("datepublished", "datecreated", "datemodified", "uploaddate"),
    "format": ("encodingformat", "fileformat"),
    "size": ("contentsize",),
    "duration": ("duration",),
    "learning_time": ("timerequired",),
    "types": ("learningresourcetype",),
    "interactivity_type": ("interactivitytype",),
    "difficulty": ("educationallevel",),
    "ages": ("typicalagerange",),
    "end_users": ("audience",),
    "licence": ("license",),
    "version": ("version",),
    "status": ("creativeworkstatus",),
    "coverage": ("temporalcoverage",),
}
LABELS = (
    "value",
    "name",
    "preflabel",
    "educationalrole",
    "audiencetype",
    "alternatename",
    "id",
    "url",
)
NOT_RESOURCES = {
    *("person", "organization", "educationalorganization", "collegeoruniversity", "website"),
    *("breadcrumblist", "definedterm", "concept", "conceptscheme", "audience", "place", "offer"),
    *("alignmentobject", "educationalaudience", "language", "propertyvalue"),
}
WRAPPING_PAGES = {"webpage", "itempage", "collectionpage"}


def _parse(text: str, place: str) -> Any:
    try:
        value = json.loads(text, strict=False)
        return _plain_keys(value, 0)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise UserError(f"{place} is not valid JSON: {error.msg} ({where}).") from None
    except RecursionError:
        raise UserError(f"{place} nests over {MAX_DEPTH} levels deep.") from None
    except ValueError:
        raise UserError(f"{place} is not valid JSON: a number is too long.") from None


def _plain_keys(value: Any, depth: int) -> Any:
    """Shortens keys, so that `@id` becomes `id`, and `schema:name` or its full address `name`."""
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, list):
        return [_plain_keys(item, depth + 1) for item in value]
    if isinstance(value, dict):
        if listed := value.get("@list") or value.get("@set"):
            return _plain_keys(listed, depth + 1)
        return {_short(key): _plain_keys(item, depth + 1) for key, item in value.items()}
    return value


def _short(term: str) -> str:
    return last_part(term).rpartition(":")[2].lstrip("@").lower()


def _each(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _texts(value: Any, language: str = "en") -> list[str]:
    texts, items = [], _each(value)
    tags = [str(item.get("language", ""))[:2] if isinstance(item, dict) else "" for item in items]
    if language in tags:
        items = [item for item, tag in zip(items, tags, strict=True) if tag in (language, "")]
    for item in items:
        if isinstance(item, dict) and "familyname" in item and "name" not in item:
            texts.append(" ".join(_texts([*_each(item.get("givenname")), item["familyname"]])))
        elif isinstance(item, dict):
            # A thing by its label, or else a map from languages to strings.
            by_language = [key for key in item if len(key.partition("-")[0]) == 2 and key != "id"]
            keys = [key for key in (*LABELS, language, "en", *by_language) if item.get(key)]
            texts += _texts(item[keys[0]], language)[:1] if keys else []
        else:
            texts += _texts(item, language) if isinstance(item, list) else [str(item)]
    return texts


def _types(node: dict[str, Any]) -> set[str]:
    return set(map(_short, _texts(node.get("type"))))


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    for item in _each(value):
        if isinstance(item, dict):
            is_wrapper = "name" not in item or _types(item) & WRAPPING_PAGES
            inner = item.get("graph") or item.get("itemlistelement") or item.get("item")
            inner = inner or (is_wrapper and item.get("mainentity"))
            yield from _nodes(inner) if inner else [item]


def _is_resource(node: dict[str, Any]) -> bool:
    if "imageobject" in _types(node) and "name" not in node:
        return False
    return NOT_RESOURCES.isdisjoint(_types(node)) and bool(node.keys() & {"type", "name", "title"})


def _resources(documents: list[Any]) -> list[dict[str, Any]]:
    """Returns the nodes that are resources.

    Each reference to another node, such as an author, is replaced by that node.
    """
    nodes = list(_nodes(documents))
    by_id = {str(node["id"]): node for node in nodes if "id" in node and len(node) > 1}

    def resolved(value: Any) -> Any:
        if isinstance(value, dict) and "id" in value and value.keys() <= {"id", "type"}:
            # Without the node's own references, so that a record cannot swell.
            node = by_id.get(str(value["id"]), value)
            return {key: node[key] for key in (*LABELS, "givenname", "familyname") if key in node}
        return list(map(resolved, value)) if isinstance(value, list) else value

    return [
        {key: resolved(value) for key, value in node.items()}
        for node in filter(_is_resource, nodes)
    ]


def _read_resource(item: dict[str, Any], place: str, report: Report) -> list[Placed]:
    original = json.dumps(item, ensure_ascii=False)
    if "title" in item and "context" not in item:
        exported = {name: _texts(item[name]) for name in FIELDS if name in item}
        exported.setdefault("identifier", _texts(item.get("id")))
        return builder_at(place, report, is_strict=True).build(exported, original)

    languages = [
        found.get("alternatename", found) if isinstance(found, dict) else found
        for found in _each(item.get("inlanguage"))
    ]
    language = next(iter(_texts(languages)), "en")[:2].lower()

    def values(*names: str, language: str = language) -> list[str]:
        return [text for name in names for text in _texts(item.get(name), language)]

    written = {name: values(*names) for name, names in PROPERTIES.items()}
    addresses = [text for text in values("id", "identifier") if text.startswith("http")]
    is_free = {"true": "no", "false": "yes"}
    written |= {
        "identifier": [text for text in written["identifier"] if not text.startswith(("_:", "#"))],
        "title": written["title"] + values("title"),
        "url": [*values("url", "contenturl"), *addresses],
        "language": _texts(languages),
        # Ergo's vocabularies know the English labels.
        **{
            name: values(*PROPERTIES[name], language="en")
            for name in ("types", "end_users", "difficulty")
        },
        "cost": [is_free.get(text.lower(), text) for text in values("isaccessibleforfree")],
        "subjects": [
            write_path([plain_text(text)]) for text in values("about") if "://" not in text
        ],
    }
    return builder_at(place, report).build(tidied(written), original)


def _read_all(documents: list[Any], place: str, report: Report) -> Iterator[Placed]:
    items = _resources(documents)
    if not items:
        raise UserError(f"{place} holds no record of a learning resource.")
    for number, item in enumerate(items, start=1):
        yield from _read_resource(item, f"{place}, record {number}" if items[1:] else place, report)


def read_json(text: str, place: str, report: Report) -> Iterator[Placed]:
    return _read_all(_each(_parse(text, place)), place, report)


def read_web_page(text: str, place: str, report: Report) -> Iterator[Placed]:
    scripts = BeautifulSoup(text, "lxml").find_all("script", type="application/ld+json")
    documents, faults = [], []
    for text in filter(None, (script.text.strip() for script in scripts)):
        try:
            documents += _each(_parse(text, place))
        except UserError as error:
            faults.append(error)
    if faults and not _resources(documents):
        raise faults[0]
    for fault in faults:
        report.refuse("", str(fault))
    return _read_all(documents, place, report)


def read_json_lines(text: str, place: str, report: Report) -> Iterator[Placed]:
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            try:
                yield from read_json(line, f"{place}, line {number}", report)
            except UserError as error:
                report.refuse("", str(error))
