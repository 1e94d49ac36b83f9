"""Builds a snapshot from a catalogue, its students and their log."""

from collections.abc import Mapping

import numpy as np

from recommender import similarity
from recommender.catalogue import Catalogue
from recommender.evidence import sequence
from recommender.history import Log
from recommender.snapshot import Snapshot
from recommender.students import Students
from recommender.tables import Shelves, Tally


def train(catalogue: Catalogue, texts: Mapping[int, str], students: Students, log: Log) -> Snapshot:
    history = log.history(np.arange(students.ids.max(initial=0) + 1))
    tally = Tally.of(history, len(catalogue))
    return Snapshot(
        catalogue=catalogue,
        shelves=Shelves.of(catalogue, tally.learners),
        tally=tally,
        history=history,
        following=sequence.count_transitions(log),
        similar_objects=similarity.similar_objects(catalogue, texts),
        similar_students=similarity.similar_students(catalogue, students),
    )
