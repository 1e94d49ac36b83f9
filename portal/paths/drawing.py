"""Lays out paths and neighbours for `paths/drawing.html`. Numbers match the list beside each."""

from collections.abc import Sequence
from math import cos, sin, tau
from statistics import fmean
from typing import NamedTuple

from portal.catalogue.models import LearningObject
from portal.core.grouping import chunks, grouped
from portal.paths.routes import RouteStep
from recommender.paths.ordering import depths

WIDTH = 320
ROW = 44
PER_ROW = 9
MOST_DRAWN = 150


class Dot(NamedTuple):
    x: int
    y: int
    label: str
    object: LearningObject
    is_marked: bool = False


class Drawing(NamedTuple):
    dots: list[Dot]
    lines: list[str]
    height: int
    width: int = WIDTH


def _curve(start: Dot, end: Dot) -> str:
    if abs(end.y - start.y) < ROW:
        middle = (start.x + end.x) // 2
        return f"M{start.x} {start.y}C{middle} {start.y} {middle} {end.y} {end.x} {end.y}"
    middle = (start.y + end.y) // 2
    return f"M{start.x} {start.y}C{start.x} {middle} {end.x} {middle} {end.x} {end.y}"


def draw_route(steps: Sequence[RouteStep]) -> Drawing:
    """Draws the path to a goal, with each step below all that it needs.

    Of a very long path, it draws only the beginning.
    """
    numbers = {step.object.pk: number for number, step in enumerate(steps[:MOST_DRAWN], start=1)}
    needs = {step.object.pk: step.needs for step in steps[:MOST_DRAWN]}
    layers = grouped((depth, pk) for pk, depth in depths(needs, needs.__getitem__).items())
    dots: dict[int, Dot] = {}
    y = ROW // 2
    for depth in sorted(layers):
        layer = sorted(
            layers[depth], key=lambda pk: fmean([dots[one].x for one in needs[pk]] or [0])
        )
        for row in chunks(layer, PER_ROW):
            gap = min(WIDTH // len(row), 2 * ROW)
            for place, pk in enumerate(row):
                step, x = (
                    steps[numbers[pk] - 1],
                    round(WIDTH / 2 + (place - (len(row) - 1) / 2) * gap),
                )
                dots[pk] = Dot(x, y, str(numbers[pk]), step.object, step.is_next)
            y += ROW
    lines = [_curve(dots[one], dots[pk]) for pk in needs for one in needs[pk]]
    return Drawing(list(dots.values()), lines, y - ROW // 2)


def draw_exploration_path(objects: Sequence[LearningObject], eras: Sequence[float]) -> Drawing:
    """Draws a path from left to right, with an object higher for a later era or a deeper level."""
    dots = [
        Dot(
            24 + place * (WIDTH - 48) // (len(objects) - 1),
            round(54 - 36 * era),
            str(place + 1),
            obj,
        )
        for place, (obj, era) in enumerate(zip(objects, eras, strict=True))
    ]
    return Drawing(dots, list(map(_curve, dots, dots[1:])), 72)


def draw_neighbours(centre: LearningObject, neighbours: Sequence[LearningObject]) -> Drawing:
    radius = 100 if len(neighbours) < 16 else 135
    middle = Dot(WIDTH // 2, radius + 20, "", centre, True)
    angles = (tau * place / len(neighbours) for place in range(len(neighbours)))
    dots = [
        Dot(
            round(middle.x + radius * sin(angle)),
            round(middle.y - radius * cos(angle)),
            str(n),
            obj,
        )
        for n, (obj, angle) in enumerate(zip(neighbours, angles, strict=True), start=1)
    ]
    lines = [f"M{middle.x} {middle.y}L{dot.x} {dot.y}" for dot in dots]
    return Drawing([middle, *dots], lines, 2 * middle.y)
