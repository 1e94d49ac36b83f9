"""The one shape that every format's reader yields."""

import datetime
from typing import Required, TypedDict


class Record(TypedDict, total=False):
    """A field that is absent was not in the source, and keeps its stored value."""

    identifier: Required[str]
    title: str
    language: str
    description: str
    keywords: list[str]
    coverage: str
    structure: str
    aggregation_level: str
    version: str
    status: str
    authors: list[str]
    publisher: str
    date: datetime.date | None
    format: str
    size: int | None
    url: str
    duration: int | None
    interactivity_type: str
    types: list[str]
    interactivity_level: str
    semantic_density: str
    end_users: list[str]
    contexts: list[str]
    ages: str
    difficulty: str
    learning_time: int | None
    cost: str
    licence: str
    text: str
    quality: float | None
    visibility: str
    subjects: list[tuple[str, ...]]
    """Each a path from the root."""
    requires: list[str]
    """Identifiers in the same repository."""
    repository: str
    """Where an export says that it came from."""
    original: str
    is_withdrawn: bool
    """If so, the record has nothing else but its identifier."""
