"""What objects and students are matched on: learning styles, media and languages."""

from enum import IntFlag, auto


class Style(IntFlag):
    VISUAL = auto()
    AUDITORY = auto()
    READING = auto()
    KINAESTHETIC = auto()


class Medium(IntFlag):
    VIDEO = auto()
    AUDIO = auto()
    TEXT = auto()
    IMAGE = auto()
    INTERACTIVE = auto()


STYLES_BY_RESOURCE_TYPE = {
    "exercise": Style.KINAESTHETIC,
    "simulation": Style.KINAESTHETIC | Style.VISUAL,
    "questionnaire": Style.KINAESTHETIC | Style.READING,
    "diagram": Style.VISUAL,
    "figure": Style.VISUAL,
    "graph": Style.VISUAL,
    "index": Style.READING,
    "slide": Style.VISUAL | Style.READING,
    "table": Style.VISUAL | Style.READING,
    "narrative text": Style.READING,
    "exam": Style.READING,
    "experiment": Style.KINAESTHETIC,
    "problem statement": Style.KINAESTHETIC | Style.READING,
    "self assessment": Style.KINAESTHETIC | Style.READING,
    "lecture": Style.AUDITORY,
}
STYLES_BY_MEDIUM = {
    "video": Style.VISUAL | Style.AUDITORY,
    "audio": Style.AUDITORY,
    "image": Style.VISUAL,
}
STYLES_BY_INTERACTIVITY = {
    "active": Style.KINAESTHETIC,
    "expositive": Style.VISUAL | Style.AUDITORY | Style.READING,
    "mixed": Style.VISUAL | Style.AUDITORY | Style.READING | Style.KINAESTHETIC,
}


def language_id(tag: str) -> int:
    """Turns a BCP 47 tag into a number, the same for `pt` and `pt-BR`. 0 is unknown."""
    return int.from_bytes(tag.partition("-")[0].encode()[:3], "big")


def language_of(number: int) -> str:
    return number.to_bytes(3, "big").lstrip(b"\0").decode()
