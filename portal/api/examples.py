"""Adds an example of every body to the schema, from one typical value for each field's name."""

from typing import Any

VALUES: dict[str, Any] = {
    "username": "student",
    "password": "a long phrase",
    "new_password": "a longer phrase",
    "title": "Binary search",
    "identifier": "en/binary-search",
    "format": "text/html",
    "description": "Find one item in a million with twenty guesses.",
    "difficulty": "easy",
    "language": "en",
    "reads": ["en", "es"],
    "minutes": 20,
    "learning_time": 900,
    "reason": "It builds on “Lists”, which you finished.",
    "text": "It builds on “Lists”.",
    "rule": "ready",
    "score": 1.8,
    "contribution": 1.8,
    "strength": 0.9,
    "attacked_by": [],
    "progress": 0.8,
    "position": 0.8,
    "rating": 4,
    "ratings": {"1": 5, "2": 0},
    "name": "Algorithms",
    "code": "ABCDE-FGHJK",
    "screen": "360x740",
    "bandwidth": 5000,
    "detail": "Not found.",
    "attr": None,
    "next": None,
    "covered": "1" * 80 + "0" * 20,
    "scores": {"visual": 9, "auditory": 4, "reading": 7, "kinaesthetic": 5},
    "answers": [1] * 24,
    "chosen": [[0], [1, 2]],
    "note": "Read this for Friday.",
}
BY_FORMAT = {
    "date-time": "2026-03-25T14:30:00Z",
    "date": "2026-03-25",
    "uuid": "6f1c2a52-8a0e-4d0b-9a57-3c1d6a1e9b10",
    "uri": "https://example.org/",
}
BY_TYPE = {"string": "", "integer": 1, "number": 0.5, "boolean": False, "object": {}}


def add_examples(result: dict[str, Any], **details: Any) -> dict[str, Any]:
    """Adds the examples to the schema. drf-spectacular calls it once the schema is made."""
    components = result["components"]["schemas"]

    def example(schema: dict[str, Any], name: str = "") -> Any:
        schema = schema.get("allOf", [schema])[0]
        if "$ref" in schema:
            return example(components[schema["$ref"].rpartition("/")[2]])
        if "properties" in schema:
            return {name: example(part, name) for name, part in schema["properties"].items()}
        if "enum" in schema:
            return schema["enum"][0]
        has_components = "$ref" in schema.get("items", ()) or "enum" in schema.get("items", ())
        if name in VALUES and not has_components:
            return VALUES[name]
        if schema.get("type") == "array":
            return [example(schema["items"])]
        return BY_FORMAT.get(schema.get("format", ""), BY_TYPE.get(schema.get("type", "")))

    for operation in (one for path in result["paths"].values() for one in path.values()):
        answers = (answer for status, answer in operation["responses"].items() if status < "300")
        for body in (operation.get("requestBody", {}), *answers):
            if (
                content := body.get("content", {}).get("application/json")
            ) and "examples" not in content:
                content["example"] = example(content["schema"])
    return result
