from typing import Any

import orjson
from rest_framework.renderers import JSONRenderer

OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATETIME


class QuickJSONRenderer(JSONRenderer):
    """The standard encoder would spend a millisecond on the numbers of one list."""

    def render(self, data: Any, *context: Any, **named: Any) -> bytes:
        return b"" if data is None else orjson.dumps(data, self.encoder_class().default, OPTIONS)
