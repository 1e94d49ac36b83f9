"""The record that every format's reader yields."""

import datetime
from typing import Required, TypedDict


class Record(TypedDict, total=False):
    """One object's metadata.

    A field that is absent was not in the source, and keeps its stored value.
    """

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
    """Each subject as a path of names from the root."""
    requires: list[str]
    """The identifiers of its prerequisites, in the same repository."""
    repository: str
    """The repository that an export says it came from."""
    original: str
    is_withdrawn: bool
    """True if the source has withdrawn it. The record then has nothing else but its identifier."""
