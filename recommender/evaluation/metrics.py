"""Measures of ranked lists, each against one right answer."""

from typing import NamedTuple

import numpy as np

from recommender.arrays import Floats, Ints

TOP = 10


class Scores(NamedTuple):
    precision_5: float
    recall_5: float
    f1_5: float
    precision_10: float
    recall_10: float
    f1_10: float
    ndcg_10: float
    coverage: float
    """The share of the catalogue that is in anyone's top ten."""


def gains(ranked: Ints, answers: Ints) -> Floats:
    """Returns each student's NDCG at 10. `ranked` is (student, place), with 0 for empty."""
    hits = ranked[:, :TOP] == answers[:, None]
    gain: Floats = (hits / np.log2(np.arange(hits.shape[1]) + 2)).sum(axis=1)
    return gain


def measure(ranked: Ints, answers: Ints, catalogue_size: int) -> Scores:
    def at(places: int) -> tuple[float, float, float]:
        recall = float((ranked[:, :places] == answers[:, None]).any(axis=1).mean())
        return recall / places, recall, 2 * recall / (places + 1)

    shown = np.count_nonzero(np.unique(ranked[:, :TOP]))
    return Scores(*at(5), *at(TOP), float(gains(ranked, answers).mean()), shown / catalogue_size)
