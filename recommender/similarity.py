"""How alike two objects, or two students, are. Only workers import this: it loads scikit-learn."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse
from scipy.sparse import csr_matrix as Matrix  # noqa: N812
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize
from sparse_dot_topn import sp_matmul_topn

from recommender.arrays import Floats, Ints, Lists, top_in_group
from recommender.catalogue import Catalogue
from recommender.students import Students
from recommender.tables import Neighbours

OBJECT_NEIGHBOURS = 24
STUDENT_NEIGHBOURS = 10
TEXT_SHARE = 0.6
PROFILE_SHARE = 0.2
DECLARED_INTEREST = 3.0
"""A subject ticked in the profile counts as this many liked objects."""
HOLDERS_PER_FEATURE = 200
"""A word or subject finds only its strongest holders, which keeps the search linear."""
PAIRS_AT_ONCE = 200_000


def similar_objects(catalogue: Catalogue, texts: Mapping[int, str]) -> Neighbours:
    """Cosine of TF-IDF vectors over words and over subjects, mixed by TEXT_SHARE."""
    vectoriser = HashingVectorizer(strip_accents="unicode", alternate_sign=False, norm=None)
    words = vectoriser.transform(texts.get(row, "") for row in range(len(catalogue)))
    words.data = np.log1p(words.data)
    topics = _topics(catalogue)
    vectors = _mix(_by_rarity(words), _by_rarity(topics), TEXT_SHARE)
    return Neighbours.strongest(*_nearest(vectors, OBJECT_NEIGHBOURS), OBJECT_NEIGHBOURS)


def similar_students(catalogue: Catalogue, students: Students) -> Neighbours:
    """Cosine over the subjects that they like and over their profiles, mixed by PROFILE_SHARE."""
    if not len(students):
        return Neighbours()
    history = students.history
    liking = history.liking(np.arange(len(history.time)))
    topics = _topics(catalogue, students.interests.items.max(initial=0) + 1)
    interests = _matrix(history.objects, liking, len(catalogue)) @ topics
    interests += _matrix(students.interests, DECLARED_INTEREST, topics.shape[1])
    interests.data = np.log1p(interests.data)
    profiles = sparse.hstack(
        [_one_hot(trait) for trait in (students.style, students.language, students.media)], "csr"
    )
    # Without interests, everyone who prefers English would be everyone else's twin.
    profiles = sparse.diags((interests.getnnz(axis=1) > 0).astype(float)) @ profiles
    vectors = _mix(profiles, _by_rarity(interests), PROFILE_SHARE)
    rows, others, cosine = _nearest(vectors, STUDENT_NEIGHBOURS)
    return Neighbours.strongest(
        students.ids[rows], students.ids[others], cosine, STUDENT_NEIGHBOURS
    )


def _matrix(lists: Lists, values: Floats | float, columns: int) -> Matrix:
    data = np.full(len(lists.items), values, np.float32)
    matrix = Matrix((data, lists.items, lists.starts), (len(lists), columns), copy=True)
    matrix.eliminate_zeros()
    return matrix


def _topics(catalogue: Catalogue, columns: int = 1) -> Matrix:
    topics = catalogue.topics.take(np.arange(len(catalogue)))
    return _matrix(topics, 1.0, max(columns, topics.items.max(initial=0) + 1))


def _one_hot(trait: Ints) -> Matrix:
    values, codes = np.unique(trait, return_inverse=True)
    lists = Lists(np.arange(len(trait) + 1), codes)
    return _matrix(lists, (trait > 0).astype(np.float32), len(values) + 1)


def _by_rarity(matrix: Matrix) -> Matrix:
    holders = np.bincount(matrix.indices, minlength=matrix.shape[1])
    rows = np.count_nonzero(matrix.getnnz(axis=1))
    matrix.data *= np.log((rows + 1) / holders[matrix.indices])
    return matrix


def _mix(first: Matrix, second: Matrix, first_share: float) -> Matrix:
    parts = [normalize(first) * first_share**0.5, normalize(second) * (1 - first_share) ** 0.5]
    mixed: Matrix = normalize(sparse.hstack(parts, "csr", dtype=np.float32))
    return mixed


def _nearest(vectors: Matrix, count: int) -> tuple[Ints, Ints, Floats]:
    """Likely neighbours of each row, and their exact cosines."""
    entries = vectors.tocoo()
    kept = top_in_group(entries.col, entries.data, HOLDERS_PER_FEATURE)
    holders = Matrix((entries.data[kept], (entries.col[kept], entries.row[kept])), vectors.T.shape)
    likely = sp_matmul_topn(vectors, holders, top_n=count + 1).tocoo()
    different = likely.row != likely.col
    rows, others = likely.row[different], likely.col[different]
    cosine = np.empty(len(rows), np.float32)
    for start in range(0, len(rows), PAIRS_AT_ONCE):
        part = slice(start, start + PAIRS_AT_ONCE)
        cosine[part] = np.ravel(vectors[rows[part]].multiply(vectors[others[part]]).sum(axis=1))
    return rows, others, cosine
