"""Random paths, the paper's algorithm and Ergo's, rated by simulated learners.

python -m benchmarks.exploring TABLE…
"""

import os
import sys
from collections.abc import Callable
from functools import partial

import django
import numpy as np

from benchmarks.installation import on_each_table
from benchmarks.learners import TASTES, Learner, World
from recommender.arrays import Floats, Ints
from recommender.paths.exploring import GENERATION, PathHistory, next_generation, unseen
from recommender.paths.genetics import Breeding, breed, retrieve
from recommender.tables.graph import NODES, Graph

SEEDS = range(200)
GENERATIONS = 10
Method = Callable[[Graph, PathHistory, np.random.Generator], Ints]


def at_random(graph: Graph, past: PathHistory, chance: np.random.Generator) -> Ints:
    paths = graph.pool.paths
    return chance.choice(paths[unseen(paths, past.paths)], GENERATION, replace=False)


def plain(
    graph: Graph, past: PathHistory, chance: np.random.Generator, how: Breeding, parents: int
) -> Ints:
    """Breeds from the last `parents` paths, and shows whatever is retrieved."""
    if not len(past.paths):
        return at_random(graph, past, chance)
    fresh = np.flatnonzero(unseen(graph.pool.paths, past.paths))
    genes, pool = graph.described(past.paths[-parents:]).genes, graph.pool.genes[fresh]
    offspring = breed(genes, past.ratings[-parents:], pool, GENERATION, chance, how)
    paths: Ints = graph.pool.paths[fresh[retrieve(offspring, pool)]]
    return paths


METHODS: dict[str, Method] = {
    "random": at_random,
    "plain": partial(plain, how=Breeding(), parents=GENERATION),
    "plain, stronger": partial(plain, how=Breeding(8, 0.1), parents=GENERATION * GENERATIONS),
    "Ergo": lambda graph, past, chance: next_generation(graph, graph.pool, past, chance),
}


def session(graph: Graph, learner: Learner, method: Method) -> Floats:
    """Simulates one learner. Returns each generation's mean true rating and unexpectedness."""
    past, found = PathHistory(np.empty((0, NODES), np.int32), np.empty(0), learner.history), []
    for _ in range(GENERATIONS):
        paths = method(graph, past, learner.chance)
        found.append((learner.true_ratings(paths).mean(), learner.unexpectedness(paths).mean()))
        past = past._replace(
            paths=np.concatenate((past.paths, paths)),
            ratings=np.concatenate((past.ratings, learner.ratings(paths))),
        )
    return np.array(found)


def load() -> tuple[Graph, World]:
    """Loads the graph and the catalogue from the home that ERGO_HOME names."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
    django.setup()
    from agents.loading import load_descriptions
    from portal.recommendations.snapshots import current_engine

    snapshot = current_engine().snapshot
    graph = snapshot.graph
    return graph, World(
        snapshot.catalogue, load_descriptions(snapshot.catalogue).texts, graph.pool.paths
    )


def _interval(values: Floats, digits: int) -> str:
    return f"{values.mean():.{digits}f} ± {1.96 * values.std() / len(values) ** 0.5:.{digits}f}"


def measure() -> None:
    graph, world = load()
    tastes = np.array([Learner(world, seed).taste for seed in SEEDS])
    print("| Method, generation | Rating | Unexpectedness |", " | ".join(TASTES), "|")
    for name, method in METHODS.items():
        results = np.array([session(graph, Learner(world, seed), method) for seed in SEEDS])
        for generation in (5, 10):
            rating, surprise = results[:, generation - 1].T
            cells = [_interval(rating, 2), _interval(surprise, 3)]
            cells += [f"{rating[tastes == taste].mean():.2f}" for taste in TASTES]
            print(f"| {name}, {generation} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        on_each_table("benchmarks.exploring", "rebuild")
    else:
        measure()
