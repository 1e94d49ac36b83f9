"""Serves the OpenAPI schema, and a page to browse it that needs no script."""

import json
from functools import cache
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe

from portal.core.grouping import grouped


@cache
def _schema() -> dict[str, Any]:
    from drf_spectacular.generators import SchemaGenerator

    with translation.override("en"):
        schema: dict[str, Any] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return schema


@login_not_required
@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_schema())


def _kind(schema: dict[str, Any]) -> str:
    schema = schema.get("allOf", [schema])[0]
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if schema.get("type") == "array":
        return f"list of {_kind(schema['items'])}"
    kind = (
        " | ".join(map(json.dumps, schema["enum"]))
        if "enum" in schema
        else schema.get("type", "any")
    )
    return str(schema.get("format", kind) if kind == "string" else kind)


def _body(body: dict[str, Any]) -> dict[str, str]:
    content = body.get("content", {}).get("application/json")
    if not content:
        return {}
    examples = (one["value"] for one in content.get("examples", {}).values())
    example = json.dumps(next(examples, content.get("example")), indent=2, ensure_ascii=False)
    return {"kind": _kind(content["schema"]), "example": example}


def _operation(path: str, method: str, operation: dict[str, Any]) -> dict[str, Any]:
    status, answer = min(operation["responses"].items())
    parameters = (one for one in operation.get("parameters", ()) if one["in"] != "path")
    return {
        "title": f"{method.upper()} {path.removeprefix('/api/v1/')}",
        "description": operation.get("description", ""),
        "fields": [
            (one["name"], _kind(one["schema"]), one.get("description", "")) for one in parameters
        ],
        "request": _body(operation.get("requestBody", {})),
        "status": status,
        "answer": _body(answer),
    }


@login_not_required
@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    document = _schema()
    operations = grouped(
        (operation["tags"][0], _operation(path, method, operation))
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    )
    components = {
        name: [
            (field, _kind(part), part.get("description", ""))
            for field, part in component["properties"].items()
        ]
        for name, component in document["components"]["schemas"].items()
    }
    context = {"topics": sorted(operations.items()), "components": sorted(components.items())}
    return render(request, "api/reference.html", context)
