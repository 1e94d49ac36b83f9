"""Captions for video and audio, kept as WebVTT."""

import re

from django.utils.translation import gettext as _

from portal.catalogue.formats.fields import paragraphs
from portal.core.errors import UserError
from portal.core.text import decoded

MAX_BYTES = 2_000_000
_TIME = r"(?:\d+:)?\d\d:\d\d[.,]\d{3}"
_TIMING = re.compile(rf"^ *{_TIME} *--> *{_TIME}", re.MULTILINE)


def as_webvtt(data: bytes) -> str:
    """Converts captions in WebVTT or SubRip to WebVTT."""
    text = paragraphs(decoded(data) or "") if len(data) <= MAX_BYTES else ""
    if not _TIMING.search(text):
        raise UserError(_("Captions must be a WebVTT or SRT file of at most 2 MB."))
    text = _TIMING.sub(lambda timing: timing[0].strip().replace(",", "."), text)
    return f"{text}\n" if text.startswith("WEBVTT") else f"WEBVTT\n\n{text}\n"
