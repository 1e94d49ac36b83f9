"""Suggests subjects for objects that have none, from the objects that have some."""

from collections.abc import Mapping
from warnings import catch_warnings

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from recommender.arrays import Floats, Ints
from recommender.catalogue import Catalogue
from recommender.learning.matrices import matrix_of

SUGGESTIONS = 3
MOST_EXAMPLES = 20_000
MOST_SUBJECTS = 1000
CHARACTERS = 3000
OPENING = 200
PREREQUISITE_WEIGHT = 0.5
NEIGHBOUR_WEIGHT = 0.3


def suggest_subjects(
    catalogue: Catalogue, texts: Mapping[int, str], wanted: Ints
) -> dict[int, list[int]]:
    """Suggests subjects for `wanted`, by one linear SVM per subject and by linked objects."""
    tags = matrix_of(catalogue.subjects, 1.0, (len(catalogue), len(catalogue.taxonomy.paths)))
    tagged = np.flatnonzero(tags.getnnz(axis=1))
    examples = np.random.default_rng(0).permutation(tagged)[:MOST_EXAMPLES]
    sizes = tags[examples].getnnz(axis=0)
    subjects = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes), MOST_SUBJECTS)]
    if len(subjects) < 2 or not len(wanted):
        return {}
    tags = tags[:, subjects]
    features = _features(
        [texts.get(pk, "") for pk in np.concatenate((examples, wanted)).tolist()], len(examples)
    )
    known, unknown = features[: len(examples)], features[len(examples) :]
    scores = np.column_stack(
        [_margins(known, column, unknown) for column in tags[examples].T.toarray()]
    )
    scores += (_links(catalogue)[wanted] @ normalize(tags, "max")).toarray()
    best = subjects[np.argsort(-scores, axis=1, kind="stable")[:, :SUGGESTIONS]]
    return dict(zip(wanted.tolist(), best.tolist(), strict=True))


def _features(texts: list[str], examples: int) -> sparse.csr_matrix:
    """Counts words, word pairs, and pieces of the opening words, which hold the title."""
    views = (
        ({"ngram_range": (1, 2)}, CHARACTERS),
        ({"analyzer": "char_wb", "ngram_range": (3, 5)}, OPENING),
    )
    parts = []
    for options, length in views:
        hasher = HashingVectorizer(
            strip_accents="unicode", alternate_sign=False, norm=None, **options
        )
        counts = hasher.transform(text[:length] for text in texts)
        counts = counts[:, np.flatnonzero(counts[:examples].getnnz(axis=0) > 1)]
        if counts.shape[1]:
            parts.append(TfidfTransformer(sublinear_tf=True).fit_transform(counts))
    return sparse.hstack([*parts, sparse.csr_matrix((len(texts), 1))], "csr")


def _margins(known: sparse.csr_matrix, labels: Floats, unknown: sparse.csr_matrix) -> Floats:
    if labels.all():
        return np.ones(unknown.shape[0], np.float32)
    with catch_warnings(action="ignore"):  # A fit that stops early still ranks well.
        model = LinearSVC(C=0.5, tol=0.05, max_iter=100, dual=True, random_state=0).fit(
            known, labels
        )
    margins: Floats = model.decision_function(unknown).astype(np.float32)
    return margins


def _links(catalogue: Catalogue) -> sparse.csr_matrix:
    size, repository = len(catalogue), catalogue.facts["repository"]
    required = matrix_of(catalogue.requires, 1.0, (size, size))
    adjacent = sparse.diags(
        [(repository[1:] == repository[:-1]).astype(np.float32)], [1], format="csr"
    )
    return PREREQUISITE_WEIGHT * normalize(required + required.T, "l1") + NEIGHBOUR_WEIGHT / 2 * (
        adjacent + adjacent.T
    )
