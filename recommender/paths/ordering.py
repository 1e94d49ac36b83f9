"""Orders objects by their prerequisites, even if those form a cycle or a very long chain."""

from collections.abc import Callable, Container, Iterable, Iterator

Needs = Callable[[int], Iterable[int]]
MOST_STEPS = 2000


class TooFarError(Exception):
    """The goal rests on more objects than anyone could follow."""


def in_order(targets: Iterable[int], needs: Needs, met: Container[int] = ()) -> dict[int, int]:
    """Orders objects after all they need. Each maps to the one that first needed it, or to 0.

    What is met is left out, and so is what only it needs. A link that would close a cycle is passed
    over.
    """
    ordered: dict[int, int] = {}
    seen: set[int] = set()
    trail: list[tuple[int, Iterator[int]]] = [(0, iter(targets))]
    while trail:
        obj, remaining = trail[-1]
        needed = next((one for one in remaining if one not in seen and one not in met), 0)
        if needed:
            seen.add(needed)
            trail.append((needed, iter(needs(needed))))
            if len(seen) > MOST_STEPS:
                raise TooFarError
        else:
            trail.pop()
            if trail:
                ordered[obj] = trail[-1][0]
    return ordered


def depths(order: Iterable[int], needs: Needs) -> dict[int, int]:
    """Returns the length of the longest chain below each object, among those before it."""
    depth: dict[int, int] = {}
    for obj in order:
        depth[obj] = 1 + max((depth.get(needed, -1) for needed in needs(obj)), default=-1)
    return depth
