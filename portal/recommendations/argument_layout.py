"""Lays out a justification for its page: a few arguments in view, and the rest folded away."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from portal.recommendations.wording.sentences import WordedArgument
from recommender.arguments.program import WEIGHED, Kind

IN_VIEW = 4
WIDTH = 320
ROW = 40
INDENT = 18
SHORTEST_BAR = 3


@dataclass(frozen=True)
class Side:
    main: list[WordedArgument]
    smaller: list[WordedArgument]


@dataclass(frozen=True)
class Node:
    title: str
    argument: WordedArgument
    x: int
    y: int
    parent_x: int
    parent_y: int
    bar: int


@dataclass(frozen=True)
class Diagram:
    nodes: list[Node]
    height: int
    width: int = WIDTH


def side(arguments: Sequence[WordedArgument], stance: str) -> Side:
    """Splits the arguments for, or against, into those in view and those folded away.

    Whatever blocks, excludes or overrules is always in view, and no sentence is there twice.
    """
    found = Side([], [])
    for argument in (argument for argument in arguments if argument.stance == stance):
        is_decisive = argument.kind not in WEIGHED or argument.attacked_by
        is_new = all(argument.text != shown.text for shown in found.main)
        fits = is_decisive or (is_new and len(found.main) < IN_VIEW)
        (found.main if fits else found.smaller).append(argument)
    return found


def draw(arguments: Sequence[WordedArgument]) -> Diagram:
    """Lays out the diagram of arguments. Each side's smaller ones become one bar.

    `arguments` must list each attacker after its target.
    """
    folded = [side(arguments, stance).smaller for stance in ("for", "against")]
    rows = [(a.title, a) for a in arguments if not any(a in smaller for smaller in folded)]
    for smaller in filter(None, folded):
        total = sum(argument.contribution for argument in smaller)
        defeated = all(argument.defeated for argument in smaller)
        rows.append(
            (_("Smaller arguments"), smaller[0]._replace(contribution=total, defeated=defeated))
        )

    largest = max((abs(argument.contribution) for _title, argument in rows), default=0) or 1
    nodes: list[Node] = []
    for row, (title, argument) in enumerate(rows, start=1):
        targets = (node for node in nodes if argument.rule in node.argument.attacked_by)
        target = next(targets, None) if argument.kind == Kind.EXCEPTION else None
        parent_x, parent_y = (target.x, target.y) if target else (10, 12)
        share = abs(argument.contribution) / largest
        bar = max(round(share * (WIDTH - 3 * INDENT)), SHORTEST_BAR) if share else 0
        nodes.append(
            Node(title, argument, parent_x + INDENT, row * ROW + 4, parent_x, parent_y, bar)
        )
    return Diagram(nodes, (len(nodes) + 1) * ROW - 8)


def laid_out(arguments: Sequence[WordedArgument]) -> dict[str, Any]:
    """Returns the context for `recommendations/justification.html`."""
    return {
        "side_for": side(arguments, "for"),
        "side_against": side(arguments, "against"),
        "diagram": draw(arguments),
    }
