"""Lays out a justification as a tree of bars, for `advice/diagram.html` to draw."""

from collections.abc import Sequence
from dataclasses import dataclass

from portal.advice.wording.voice import WordedArgument
from recommender.arguments.program import Kind

WIDTH = 320
ROW = 40
INDENT = 18
SHORTEST_BAR = 3


@dataclass(frozen=True)
class Node:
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


def draw(arguments: Sequence[WordedArgument]) -> Diagram:
    """`arguments` lists each attacker after its target."""
    largest = max((abs(argument.contribution) for argument in arguments), default=0) or 1
    nodes: list[Node] = []
    for row, argument in enumerate(arguments, start=1):
        targets = (node for node in nodes if argument.rule in node.argument.attacked_by)
        target = next(targets, None) if argument.kind == Kind.EXCEPTION else None
        parent_x, parent_y = (target.x, target.y) if target else (10, 12)
        share = abs(argument.contribution) / largest
        bar = max(round(share * (WIDTH - 3 * INDENT)), SHORTEST_BAR) if share else 0
        nodes.append(Node(argument, parent_x + INDENT, row * ROW + 4, parent_x, parent_y, bar))
    return Diagram(nodes, (len(nodes) + 1) * ROW - 8)
