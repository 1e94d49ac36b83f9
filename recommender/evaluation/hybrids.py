"""The six ways in which Rodríguez et al. combine modules' lists without arguing."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

Ranking = dict[int, float]
"""One module's objects for one student, best first, with their scores."""
Hybrid = Callable[[Sequence[Ranking], Random], list[int]]
"""Takes the modules' rankings, the most accurate module first."""

TOP_OF_EACH = 5


def mixed(rankings: Sequence[Ranking], chance: Random) -> list[int]:
    objects = list(dict.fromkeys(obj for ranking in rankings for obj in ranking))
    return chance.sample(objects, len(objects))


def random(rankings: Sequence[Ranking], chance: Random) -> list[int]:
    return mixed([dict(islice(ranking.items(), TOP_OF_EACH)) for ranking in rankings], chance)


def weighted(rankings: Sequence[Ranking], chance: Random) -> list[int]:
    """Equal weights, after scaling each module's best score to 1."""
    totals: dict[int, float] = defaultdict(float)
    for ranking in filter(None, rankings):
        highest = max(max(ranking.values()), 1e-9)
        for obj, score in ranking.items():
            totals[obj] += score / highest
    return sorted(totals, key=lambda obj: -totals[obj])


def switching(rankings: Sequence[Ranking], chance: Random) -> list[int]:
    return list(next(filter(None, rankings), ()))


def cascade(rankings: Sequence[Ranking], chance: Random) -> list[int]:
    """Each later module moves forward those of the first's objects that it also recommends."""
    objects = switching(rankings, chance)
    return sorted(objects, key=lambda obj: [obj not in ranking for ranking in rankings[1:]])


def intersection(rankings: Sequence[Ranking], chance: Random) -> list[int]:
    """As in the paper's example, two modules of three are enough."""
    votes = Counter(obj for ranking in rankings for obj in ranking)
    return [obj for obj, count in votes.most_common() if count > 1]


HYBRIDS: dict[str, Hybrid] = {
    hybrid.__name__: hybrid
    for hybrid in (random, weighted, switching, mixed, cascade, intersection)
}
