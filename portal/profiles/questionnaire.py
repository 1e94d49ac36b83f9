"""Twenty-four statements about how someone likes to learn. It is no validated instrument."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_lazy as _

from portal.accounts.models import LearningStyle

ANSWERS = {0: _("Rarely"), 1: _("Sometimes"), 2: _("Often")}
_BY_STYLE = {
    LearningStyle.VISUAL: (
        _("A diagram tells me more than the paragraph beside it."),
        _("I sketch an idea to see how its parts connect."),
        _("I use colours or arrows to organise my notes."),
        _("In a new place, I want a map."),
        _("I remember where on the page something was."),
        _("I turn numbers into a chart before I judge them."),
    ),
    LearningStyle.AUDITORY: (
        _("I follow a spoken explanation without needing to see it."),
        _("I understand a topic once I have talked it through."),
        _("I would choose a podcast over an article on the same thing."),
        _("I say things aloud to remember them."),
        _("When I am stuck, I ask someone to explain."),
        _("I remember what was said in class better than what was shown."),
    ),
    LearningStyle.READING: (
        _("I read the instructions before I begin."),
        _("I rewrite my notes in my own words."),
        _("I would rather read a transcript than watch the video."),
        _("I make lists to get things clear."),
        _("I look up the exact definition of a new word."),
        _("Before a test, I reread the book."),
    ),
    LearningStyle.KINAESTHETIC: (
        _("I try a new tool first, and look for help later."),
        _("An idea sticks once I have used it on a real problem."),
        _("I enjoy experiments and building things."),
        _("I change something just to see what happens."),
        _("I revise by doing exercises."),
        _("I need an example before the rule makes sense."),
    ),
}
STATEMENTS = [
    (style.value, statement)
    for round_of_four in zip(*_BY_STYLE.values(), strict=True)
    for style, statement in zip(_BY_STYLE, round_of_four, strict=True)
]
HIGHEST_SCORE = max(ANSWERS) * len(STATEMENTS) // len(LearningStyle)


def scores_of(answers: Sequence[int]) -> dict[str, int]:
    scores = dict.fromkeys(LearningStyle.values, 0)
    for (style, _statement), answer in zip(STATEMENTS, answers, strict=True):
        scores[style] += answer
    return scores


def leading_style(scores: Mapping[str, int]) -> str:
    """Returns the style with the highest score, or "" on a tie, which shows no preference."""
    leaders = [style for style, score in scores.items() if score == max(scores.values())]
    return leaders[0] if len(leaders) == 1 else ""
