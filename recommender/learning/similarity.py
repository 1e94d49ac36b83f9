"""How alike two objects, or two students, are."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from recommender.arrays import Floats, Ints, Lists, top_in_group
from recommender.catalogue import Catalogue
from recommender.learning.matrices import diagonal, matrix_of, top_products
from recommender.students import Students
from recommender.tables.neighbours import Neighbours

OBJECT_NEIGHBOURS = 24
STUDENT_NEIGHBOURS = 10
TEXT_SHARE = 0.6
PROFILE_SHARE = 0.2
DECLARED_INTEREST = 3.0
"""A subject ticked in the profile counts as this many liked objects."""
FEATURES_SEARCHED = 20
HOLDERS_PER_FEATURE = 150
"""A word or subject finds only its strongest holders, which keeps the search linear."""
PAIRS_AT_ONCE = 200_000


def similar_objects(catalogue: Catalogue, texts: Mapping[int, str]) -> Neighbours:
    """Finds each object's nearest, by the cosine of TF-IDF vectors of words and subjects."""
    vectoriser = HashingVectorizer(strip_accents="unicode", alternate_sign=False, norm=None)
    words = vectoriser.transform(texts.get(row, "") for row in range(len(catalogue)))
    words.data = np.log1p(words.data)
    topics = _topics(catalogue)
    vectors = _mix(_by_rarity(words), _by_rarity(topics), TEXT_SHARE)
    return Neighbours.strongest(*_nearest(vectors, OBJECT_NEIGHBOURS), OBJECT_NEIGHBOURS)


def similar_students(catalogue: Catalogue, students: Students) -> Neighbours:
    """Finds each student's nearest, by the cosine of their liked subjects and profiles."""
    if not len(students):
        return Neighbours()
    history = students.history
    topics = _topics(catalogue)
    interests = matrix_of(history.objects, history.liking, (len(students), len(catalogue))) @ topics
    interests += matrix_of(students.interests, DECLARED_INTEREST, interests.shape)
    interests.data = np.log1p(interests.data)
    profiles = sparse.hstack(
        [_one_hot(trait) for trait in (students.style, students.language, students.media)], "csr"
    )
    # Without interests, everyone who prefers English would be everyone else's twin.
    profiles = diagonal(interests.getnnz(axis=1) > 0) @ profiles
    vectors = _mix(profiles, _by_rarity(interests), PROFILE_SHARE)
    rows, others, cosine = _nearest(vectors, STUDENT_NEIGHBOURS)
    return Neighbours.strongest(
        students.ids[rows], students.ids[others], cosine, STUDENT_NEIGHBOURS
    )


def _topics(catalogue: Catalogue) -> csr_matrix:
    return matrix_of(catalogue.topics, 1.0, (len(catalogue), len(catalogue.taxonomy.paths)))


def _one_hot(trait: Ints) -> csr_matrix:
    values, codes = np.unique(trait, return_inverse=True)
    lists = Lists(np.arange(len(trait) + 1), codes)
    return matrix_of(lists, (trait > 0).astype(np.float32), (len(trait), len(values)))


def _by_rarity(matrix: csr_matrix) -> csr_matrix:
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    rows = np.count_nonzero(matrix.getnnz(axis=1))
    matrix.data *= np.log((rows + 1) / holders[matrix.indices])
    return matrix


def _mix(first: csr_matrix, second: csr_matrix, first_share: float) -> csr_matrix:
    parts = [normalize(first) * first_share**0.5, normalize(second) * (1 - first_share) ** 0.5]
    mixed: csr_matrix = normalize(sparse.hstack(parts, "csr", dtype=np.float32))
    return mixed


def _nearest(vectors: csr_matrix, count: int) -> tuple[Ints, Ints, Floats]:
    """Returns the likely neighbours of each row, and their exact cosines."""
    entries = vectors.tocoo()
    kept = top_in_group(entries.col, entries.data, HOLDERS_PER_FEATURE)
    holders = csr_matrix(
        (entries.data[kept], (entries.col[kept], entries.row[kept])), vectors.T.shape
    )
    telling = top_in_group(entries.row, entries.data, FEATURES_SEARCHED)
    queries = csr_matrix(
        (entries.data[telling], (entries.row[telling], entries.col[telling])), vectors.shape
    )
    likely = top_products(queries, holders, count + 1).tocoo()
    different = likely.row != likely.col
    rows, others = likely.row[different], likely.col[different]
    cosine = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), PAIRS_AT_ONCE):
        part = slice(start, start + PAIRS_AT_ONCE)
        cosine[part] = np.ravel(vectors[rows[part]].multiply(vectors[others[part]]).sum(axis=1))
    return rows, others, cosine
