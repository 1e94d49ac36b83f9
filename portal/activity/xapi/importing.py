"""Imports a file of xAPI statements: JSON, an LRS's answer, or one statement to a line."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from portal.accounts.models import User
from portal.activity.xapi.saving import UNKNOWN, take_statements
from portal.activity.xapi.statements import OTHER_VERB
from portal.core.errors import UserError
from portal.core.grouping import chunks
from portal.core.jobs import request_rebuild
from portal.core.report import Report, quoted
from portal.core.tables.reader import MAX_TEXT_MEGABYTES, read_bytes
from portal.core.text import decoded

SUFFIXES = (".json", ".jsonl", ".ndjson")
WORD = re.compile(r"\S")
PER_TRANSACTION = 1000
EXPECTED = (UNKNOWN, OTHER_VERB)
"""The causes of declining that are counted but are no failure. Any real history has many."""


def _documents(text: str, path: Path) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(), 0
    while found := WORD.search(text, at):
        try:
            document, at = decoder.raw_decode(text, found.start())
        except (ValueError, RecursionError) as error:
            raise UserError(f"{path} is not valid JSON: {error}. Nothing was saved.") from None
        yield document


def _statements(document: Any) -> list[Any]:
    if isinstance(document, dict) and isinstance(document.get("statements"), list):
        document = document["statements"]
    items = document if isinstance(document, list) else [document]
    # Learning Locker's exports wrap each one.
    return [item.get("statement", item) if isinstance(item, dict) else item for item in items]


def import_statements(path: Path, repository: str | None) -> Report:
    """Imports a file of statements. It reads all of it first, so a broken one changes nothing."""
    text, report = decoded(read_bytes(path, MAX_TEXT_MEGABYTES)) or "", Report()
    total, is_partial = 0, False
    for document in _documents(text, path):
        total += len(_statements(document))
        is_partial = isinstance(document, dict) and bool(document.get("more"))
    if not total:
        raise UserError(f"There are no events in {path}.")
    if is_partial:
        report.warn(str(path), 'the LRS has further statements, at the address in "more"')
    people_before = User.objects.count()
    batches = chunks(chain.from_iterable(map(_statements, _documents(text, path))), PER_TRANSACTION)
    outcomes = (outcome for batch in batches for outcome in take_statements(batch, repository))
    for number, outcome in enumerate(outcomes, start=1):
        place = f"{path}, statement {number}"
        cause = outcome.cause + (f": {quoted(outcome.detail, 200)}" if outcome.detail else "")
        if outcome.cause and outcome.cause not in EXPECTED:
            report.refuse(place, cause)
            continue
        report.counts["unknown" if outcome.cause == UNKNOWN else outcome.result] += 1
        if outcome.cause:
            report.warn(place, f"declined, since {cause}")
        elif outcome.is_undated:
            report.warn(place, "it has no plausible time, so it counts from now")
    report.counts["students"] = max(User.objects.count() - people_before, 0)
    if report.counts["new"]:
        request_rebuild()
    return report
