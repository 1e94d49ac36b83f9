"""The form of a premise's wording entry, and helpers for sentences that have several versions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from portal.recommendations.wording.context import PhraseContext
from recommender.history import Relation

Phrase = str | Callable[[PhraseContext], str]
"""An untranslated message, which may use `SLOTS`, or a function that picks and fills one."""

SMALLEST_COUNT = 3
"""A smaller number of learners is never stated, since it could point to one of them."""


class TeacherReads(Enum):
    """When a teacher may read a premise about a student.

    "Shared" and "there" refer to the courses that the teacher teaches and the student attends.
    """

    NEVER = auto()
    ALWAYS = auto()
    IF_OBJECT_IS_SHARED = auto()
    IF_CITED_OBJECT_IS_SHARED = auto()
    """The cited object is `Facts.object`. A sentence that cites none is private."""
    UNLESS_CITED_OBJECT_IS_PRIVATE = auto()
    """A sentence that cites no object may be read."""
    IF_SUBJECT_IS_SHARED = auto()
    IF_QUIZ_IS_SHARED = auto()
    IF_GOAL_IS_SHARED = auto()
    IF_TAUGHT_THERE = auto()
    IF_APPROVED_THERE = auto()
    IF_PINNED_THERE = auto()
    IF_REJECTED_THERE = auto()
    IF_LEVEL_IS_DECLARED = auto()


@dataclass(frozen=True, kw_only=True)
class Wording:
    """All that people read of one premise. Its messages are translated when they are shown."""

    description: str
    """What admins read in the list of evidence."""
    sentence: Phrase
    """What the student reads when the premise holds."""
    negation: Phrase = ""
    """What the student reads when a yes-or-no premise is false."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """A short title for each shipped rule that starts with this premise, by the rule's name."""
    teacher_reads: TeacherReads = TeacherReads.NEVER
    is_trait: bool = False
    """The sentence has no subject, so that several can join: "it fits your time and is recent"."""


def fill(phrase: Phrase, context: PhraseContext) -> str:
    """Returns the phrase in the reader's language, with its slots filled."""
    return context.render(phrase) if isinstance(phrase, str) else phrase(context)


def counted(with_count: str, without: str) -> Phrase:
    """Returns a phrase that states the number of learners only if it is large enough."""
    return lambda context: context.render(
        with_count if context.facts.learners >= SMALLEST_COUNT else without
    )


def liked_or_opened(liked: Phrase, opened: Phrase) -> Phrase:
    """Returns a phrase that depends on whether the learners liked the object or only opened it."""
    return lambda context: fill(
        opened if context.facts.relation == Relation.OPENED else liked, context
    )


def by_level(declared: str, inferred: str) -> Phrase:
    """Returns a phrase that depends on whether the student has chosen a level."""
    return lambda context: context.render(declared if context.profile.level else inferred)
