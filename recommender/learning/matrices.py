"""Converts between lists, sparse matrices and tables of neighbours."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn

from recommender.arrays import NO_IDS, Floats, Ints, Lists, join
from recommender.tables.neighbours import Neighbours


def matrix_of(lists: Lists, values: Floats | float, shape: tuple[int, int]) -> csr_matrix:
    data = np.full(len(lists.items), values, np.float32)
    matrix = csr_matrix((data, (lists.rows, lists.items)), shape)
    matrix.eliminate_zeros()
    return matrix


def diagonal(values: Floats) -> csr_matrix:
    return sparse.diags(values.astype(np.float32), format="csr")


def row_sums(matrix: csr_matrix) -> Floats:
    return np.ravel(matrix.sum(axis=1))


def top_products(left: csr_matrix, right: csr_matrix, keep: int) -> csr_matrix:
    """Returns the largest entries in each row of `left @ right`, largest first."""
    left, right = (csr_matrix(matrix, dtype=np.float32) for matrix in (left, right))
    return sp_matmul_topn(left, right, top_n=keep, threshold=0.0, sort=True)


def neighbours_of(matrix: csr_matrix, learners: csr_matrix | None = None) -> Neighbours:
    """Makes a table of a matrix, less its diagonal. `learners` counts each entry's people."""
    entries = matrix.tocoo()
    apart = entries.row != entries.col
    rows, columns = entries.row[apart], entries.col[apart]
    counts = NO_IDS if learners is None else _entries(learners, rows, columns)
    return Neighbours(Lists.grouped(rows, columns), entries.data[apart], counts.astype(np.int32))


def _entries(matrix: csr_matrix, rows: Ints, columns: Ints) -> Floats:
    """Reads entries that are all stored. Indexing the matrix would scan a row for each."""
    matrix.sort_indices()
    stored = (np.arange(matrix.shape[0]) << 32).repeat(np.diff(matrix.indptr))
    stored |= matrix.indices
    values: Floats = matrix.data[stored.searchsorted(join(rows, columns))]
    return values
