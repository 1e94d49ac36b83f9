"""A test client that checks each of the API's answers against the serializer that describes it."""

import re
from functools import cache

from django.test import Client
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator


def closed(node):
    """Turns OpenAPI into JSON Schema in which an object may hold only the fields that it lists."""
    if isinstance(node, list):
        return list(map(closed, node))
    if not isinstance(node, dict):
        return node
    schema = {key: closed(value) for key, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        schema["additionalProperties"] = False
    return {"anyOf": [schema, {"type": "null"}]} if node.get("nullable") is True else schema


@cache
def described_answers():
    """The schema of each JSON answer, by method, path and status."""
    document = closed(SchemaGenerator().get_schema(public=True))
    return {
        (method.upper(), path, int(status)): Draft4Validator(
            {**content["schema"], "components": document["components"]}
        )
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
        for status, response in operation["responses"].items()
        if status.startswith("2")
        and (content := response.get("content", {}).get("application/json"))
    }


def described_as(response):
    route = re.sub(r"<\w+:(\w+)>", r"{\1}", response.resolver_match.route)
    return response.request["REQUEST_METHOD"], f"/{route}", response.status_code


class CheckingClient(Client):
    def request(self, **request):
        response = super().request(**request)
        is_json = response.get("Content-Type") == "application/json"
        is_json &= "Content-Encoding" not in response and "/schema/" not in request["PATH_INFO"]
        if is_json and response.status_code < 300:
            described_answers()[described_as(response)].validate(response.json())
        return response
