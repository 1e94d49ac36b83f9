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


def mixed(rankings: Sequence[Ranking], rng: Random) -> list[int]:
    objects = list(dict.fromkeys(obj for ranking in rankings for obj in ranking))
    return rng.sample(objects, len(objects))


def random(rankings: Sequence[Ranking], rng: Random) -> list[int]:
    return mixed([dict(islice(ranking.items(), TOP_OF_EACH)) for ranking in rankings], rng)


def weighted(rankings: Sequence[Ranking], rng: Random) -> list[int]:
    """Orders objects by the sum of their scores, after scaling each module's best to 1."""
    totals: dict[int, float] = defaultdict(float)
    for ranking in filter(None, rankings):
        highest = max(max(ranking.values()), 1e-9)
        for obj, score in ranking.items():
            totals[obj] += score / highest
    return sorted(totals, key=lambda obj: -totals[obj])


def switching(rankings: Sequence[Ranking], rng: Random) -> list[int]:
    return list(next(filter(None, rankings), ()))


def cascade(rankings: Sequence[Ranking], rng: Random) -> list[int]:
    """Takes the first module's objects, and moves forward those that later ones recommend."""
    objects = switching(rankings, rng)
    return sorted(objects, key=lambda obj: [obj not in ranking for ranking in rankings[1:]])


def intersection(rankings: Sequence[Ranking], rng: Random) -> list[int]:
    """Keeps the objects that two modules or more recommend, as the paper's example does."""
    votes = Counter(obj for ranking in rankings for obj in ranking)
    return [obj for obj, count in votes.most_common() if count > 1]


HYBRIDS: dict[str, Hybrid] = {
    hybrid.__name__: hybrid
    for hybrid in (random, weighted, switching, mixed, cascade, intersection)
}
