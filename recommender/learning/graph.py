"""Links the catalogue into a graph, places each object in it, and samples a pool of paths."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix
from scipy.stats import rankdata

from recommender.arrays import Floats, Ints, Lists, join, max_by, rank_in_group, run_starts, split
from recommender.catalogue import Audience, Catalogue
from recommender.learning.matrices import diagonal, matrix_of, row_sums
from recommender.tables.graph import KEPT_NEIGHBOURS, Graph, Link
from recommender.tables.neighbours import Neighbours

POOL = 10_000
ENOUGH_LINKS = 4
MOST_LINKS = 24
PER_SCARCE_KIND = 2
FEWEST_LEARNERS = 3
DIMENSIONS = 64
SMOOTHINGS = 3
DEEPEST = 200

Edges = tuple[Ints, Ints]


def learn_graph(
    catalogue: Catalogue, similar: Neighbours, following: Neighbours, courses: Lists
) -> Graph:
    """Builds the graph and its pool. `courses` holds each one's objects, in lesson order."""
    rng, size = np.random.default_rng(0), len(catalogue)
    subjects = catalogue.subjects
    discipline = max_by(subjects.rows, subjects.items, size)
    era = _eras(catalogue)
    source, target, kind = _links(catalogue, similar, following, courses, discipline, era)
    onward = kind != Link.IS_BASIS
    graph = Graph(
        Lists.grouped(source, target, size),
        kind.astype(np.int8),
        _first_few(target[onward], source[onward], size),
        _first_few(source[onward], target[onward], size),
        discipline,
        era.astype(np.float32),
        _topics((source, target), similar, size, rng),
        catalogue.taxonomy,
    )
    starts = np.unique(source)
    paths = graph.walks(np.resize(rng.permutation(starts), 4 * POOL * bool(len(starts))), rng)
    return replace(graph, pool=graph.described(rng.permutation(paths)[:POOL]))


def _eras(catalogue: Catalogue) -> Floats:
    """Ranks objects from 0 to 1 by period covered, else age, level, or depth of prerequisites."""
    requires, depth = catalogue.requires, np.zeros(len(catalogue))
    known = requires.items < len(depth)
    for _ in range(DEEPEST):
        deeper = max_by(requires.rows[known], depth[requires.items[known]] + 1, len(depth))
        if (deeper == depth).all():
            break
        depth = deeper
    era = rankdata(depth) / len(depth)
    for name in ("level", "age", "year"):
        values = catalogue.facts[name]
        given = ~np.isnan(values) & (catalogue.facts["order"] > 0)
        era[given] = rankdata(values[given]) / max(np.count_nonzero(given), 1)
    return np.asarray(era)


def _links(
    catalogue: Catalogue,
    similar: Neighbours,
    following: Neighbours,
    courses: Lists,
    discipline: Ints,
    era: Floats,
) -> tuple[Ints, Ints, Ints]:
    """Returns (source, target, kind), by source.

    Weaker kinds are added only where links are few.
    """
    facts, requires = catalogue.facts, catalogue.requires
    is_node = (facts["audience"] == Audience.EVERYONE) & (facts["copy_of"] == 0)
    taught = catalogue.canonical(courses.items)
    is_next = ~run_starts(courses.rows)[1:]
    by_subject = np.lexsort((era, facts["language"], discipline))
    by_subject = by_subject[(is_node & (discipline > 0))[by_subject]]
    is_alike = ~run_starts(discipline[by_subject])[1:]
    earlier, later = by_subject[:-1][is_alike], by_subject[1:][is_alike]
    is_usual = following.learners >= FEWEST_LEARNERS
    edges: dict[Link, Edges] = {
        Link.BUILDS_ON: (requires.items, requires.rows),
        Link.TAUGHT_NEXT: (taught[:-1][is_next], taught[1:][is_next]),
        Link.IS_BASIS: (requires.rows, requires.items),
        Link.OPENED_NEXT: (following.lists.rows[is_usual], following.lists.items[is_usual]),
        Link.SAME_SUBJECT: (np.concatenate((earlier, later)), np.concatenate((later, earlier))),
        Link.SIMILAR: (similar.lists.rows, similar.lists.items),
    }
    keys, kinds = np.empty(0, np.int64), np.empty(0, np.int64)
    for kind, (source, target) in edges.items():
        known = (source < len(is_node)) & (target < len(is_node)) & (source != target)
        source, target = source[known], target[known]
        new = join(source, target)[is_node[source] & is_node[target]]
        new = new[np.sort(np.unique(new, return_index=True)[1])]
        new = new[~np.isin(new, keys)]
        new = new[(new >> 32).argsort(kind="stable")]
        held = np.bincount(keys >> 32, minlength=len(is_node))[new >> 32]
        place = rank_in_group(new >> 32)
        if kind <= Link.IS_BASIS:
            new = new[place < MOST_LINKS // 3]
        else:
            new = new[
                (held + place < ENOUGH_LINKS) & ((place < PER_SCARCE_KIND) | (kind == Link.SIMILAR))
            ]
        keys, kinds = np.concatenate((keys, new)), np.concatenate((kinds, np.full(len(new), kind)))
    order = (keys >> 32).argsort(kind="stable")
    return *split(keys[order]), kinds[order]


def _first_few(source: Ints, target: Ints, size: int) -> Ints:
    order = source.argsort(kind="stable")
    place = rank_in_group(source[order])
    kept, table = order[place < KEPT_NEIGHBOURS], np.zeros((size, KEPT_NEIGHBOURS), np.int32)
    table[source[kept], place[place < KEPT_NEIGHBOURS]] = target[kept]
    return table


def _topics(edges: Edges, similar: Neighbours, size: int, rng: np.random.Generator) -> Floats:
    """Embeds the objects: averages random vectors with their neighbours' several times."""
    linked = csr_matrix((np.ones(len(edges[0]), np.float32), edges), (size, size))
    mixing = csr_matrix((size, size), dtype=np.float32)
    for matrix in (linked, matrix_of(similar.lists, similar.value**2, (size, size))):
        mixing += diagonal(1 / np.maximum(row_sums(matrix), 1e-9)) @ matrix
    vectors = rng.standard_normal((size, DIMENSIONS), np.float32)
    for _ in range(SMOOTHINGS):
        vectors += mixing @ vectors
        vectors -= vectors.mean(axis=0)
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return vectors.astype(np.float16)
