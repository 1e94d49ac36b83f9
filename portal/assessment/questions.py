"""A quiz's questions. Each question and answer has an id, which outlasts changes to its wording."""

import re
import secrets
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple, TypedDict

from rapidfuzz.fuzz import WRatio

from portal.core.text import words

MOST_QUESTIONS = 50
MOST_ANSWERS = 12
ID_LIMIT = 10**9
LEAST_LIKENESS = 80
"""How alike, out of 100, two wordings with the same numbers must be to count as one answer."""


class Question(TypedDict):
    id: int
    text: str
    answers: list[str]
    answer_ids: list[int]
    right: list[int]
    """The places of the right ones in `answers`. With several, a student must choose just those."""


class Written(NamedTuple):
    """A question as a teacher typed it."""

    replaces: Question | None
    """The stored question that was in the same box of the form."""
    text: str
    answers: list[str]
    right: list[int]


def numbered(questions: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Gives a new quiz's questions and answers their places as ids, unless they have ids."""
    return [
        {"id": place, "answer_ids": list(range(len(question["answers"]))), **question}
        for place, question in enumerate(questions)
    ]


def _new_id() -> int:
    """Returns a random id, so that it never repeats the id of something that was removed."""
    return MOST_QUESTIONS + secrets.randbelow(ID_LIMIT - MOST_QUESTIONS)


def with_ids(written: Sequence[Written], stored: Sequence[Question]) -> list[Question]:
    """Gives ids to the questions that a teacher typed.

    Each takes the ids of the stored question with its text, else of the one that it replaces.
    """
    tests: tuple[Callable[[Written, Question], bool], ...] = (
        lambda new, old: old == new.replaces and old["text"] == new.text,
        lambda new, old: old["text"] == new.text,
        lambda new, old: old == new.replaces,
    )
    unclaimed, earlier = list(stored), {}
    for is_same in tests:
        for place, new in enumerate(written):
            old = next((old for old in unclaimed if is_same(new, old)), None)
            if old and place not in earlier:
                earlier[place] = old
                unclaimed.remove(old)
    return [_question(new, earlier.get(place)) for place, new in enumerate(written)]


def _question(new: Written, old: Question | None) -> Question:
    ids = _answer_ids(old, new.answers, new.right) if old else {}
    return {
        "id": old["id"] if old else _new_id(),
        "text": new.text,
        "answers": new.answers,
        "answer_ids": [ids.get(place, _new_id()) for place in range(len(new.answers))],
        "right": new.right,
    }


def _answer_ids(old: Question, answers: list[str], right: list[int]) -> dict[int, int]:
    """Maps the places of edited answers to the ids of the old ones.

    Answers are paired by the same wording, then by a like one, and then by place.
    """
    pairs = []
    for was, before in enumerate(old["answers"]):
        for place, after in enumerate(answers):
            likeness = _likeness(before, after)
            # A line that is both rewritten and marked differently is another answer.
            is_in_place = place == was and (place in right) == (was in old["right"])
            if likeness >= LEAST_LIKENESS or is_in_place:
                pairs.append((before == after, likeness, place == was, place, was))
    ids: dict[int, int] = {}
    for *_closeness, place, was in sorted(pairs, reverse=True):
        if place not in ids and old["answer_ids"][was] not in ids.values():
            ids[place] = old["answer_ids"][was]
    return ids


def _likeness(before: str, after: str) -> float:
    if before == after:
        return 100
    if re.findall(r"\d+", before) != re.findall(r"\d+", after):
        return 0
    return WRatio(" ".join(words(before)), " ".join(words(after)))


def right_ids(question: Question) -> set[int]:
    return {question["answer_ids"][place] for place in question["right"]}


def version_of(questions: Sequence[Question]) -> str:
    """Returns a digest that changes when a student's choices could mean something else.

    It gives no answer away.
    """
    layout = [(one["id"], one["answer_ids"], len(one["right"]) > 1) for one in questions]
    return blake2b(repr(layout).encode(), digest_size=8).hexdigest()
