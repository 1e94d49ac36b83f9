"""Reads and writes JSON with orjson."""

from typing import IO, Any

import orjson
from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser
from rest_framework.renderers import JSONRenderer

OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME


class QuickJSONRenderer(JSONRenderer):
    """Writes JSON with orjson.

    The standard encoder would spend a millisecond on one list's numbers.
    """

    def render(self, data: Any, *context: Any, **named: Any) -> bytes:
        return b"" if data is None else orjson.dumps(data, self.encoder_class().default, OPTIONS)


class QuickJSONParser(JSONParser):
    def parse(self, stream: IO[Any], *context: Any, **named: Any) -> Any:
        """Parses JSON, but only what could be written again, since an error may quote it."""
        try:
            orjson.dumps(data := orjson.loads(stream.read()))
        except (orjson.JSONDecodeError, orjson.JSONEncodeError) as error:
            raise ParseError(f"The JSON is not valid, or is nested too deeply: {error}") from None
        return data
