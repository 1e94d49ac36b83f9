"""Reads the choice questions of a QTI 1.2 assessment, as Common Cartridges hold them."""

from collections.abc import Iterator
from typing import NamedTuple

from portal.catalogue.formats.fields import line
from portal.catalogue.formats.tidying import plain_text
from portal.catalogue.formats.xml import Element, attribute, find, name_of, outermost, text_of


class Choice(NamedTuple):
    text: str
    answers: list[str]
    right: list[int]


def read_questions(assessment: Element) -> list[Choice | None]:
    """Returns each question, or None for one that is of another kind or needs a picture."""
    return [_question(item) for item in outermost(assessment, "item")]


def _words(element: Element) -> str:
    texts = [text_of(text) for text in outermost(element, "mattext")]
    return "" if any("<img" in text for text in texts) else line(plain_text(" ".join(texts)))


def _question(item: Element) -> Choice | None:
    responses = list(outermost(item, "response_lid"))
    stems = [
        _words(stem)
        for stem in find(item, "presentation/material") + find(item, "presentation/flow/material")
    ]
    if len(responses) != 1 or not stems or not all(stems):
        return None
    labels = list(outermost(responses[0], "response_label"))
    scored = {
        ident
        for condition in outermost(item, "respcondition")
        if any(
            text_of(score).strip("0.") and "-" not in text_of(score)
            for score in find(condition, "setvar")
        )
        for test in find(condition, "conditionvar")
        for ident in _required(test)
    }
    answers = [_words(label) for label in labels]
    right = [at for at, label in enumerate(labels) if attribute(label, "ident") in scored]
    # Of a single choice, several right answers mean "any of these", which a quiz cannot mark.
    is_any_of = len(right) > 1 and attribute(responses[0], "rcardinality").lower() != "multiple"
    is_whole = right and answers[1:] and all(answers) and not is_any_of
    return Choice(" ".join(stems), answers, right) if is_whole else None


def _required(test: Element) -> Iterator[str]:
    if name_of(test) == "varequal":
        yield text_of(test)
    elif name_of(test) != "not":
        for part in test:
            yield from _required(part)
