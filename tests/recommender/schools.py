"""Small schools made of arrays, for tests that need no database."""

import numpy as np

from recommender.arrays import NO_LISTS
from recommender.catalogue import Catalogue
from recommender.history import Log
from recommender.learning.content import Descriptions, learn_content
from recommender.learning.training_data import TrainingData
from recommender.students import StudentFacts, Students
from recommender.tables.community import Suggestions
from recommender.taxonomy import Taxonomy

TODAY = 740_000


def event(student, obj, time, progress=None, device=0):
    return student, obj, time, progress, None, device


def training_data_of(objects, parents, events, **profile):
    log = Log.from_table(np.array([(at, *row) for at, row in enumerate(events)], float))
    people = [StudentFacts(student, **profile) for student in set(log.student.tolist())]
    catalogue = Catalogue().updated(objects, Taxonomy.of(parents))
    return TrainingData(catalogue, Students.of(people, log), Suggestions())


def content_of(data):
    return learn_content(data.catalogue, Descriptions({}, NO_LISTS, NO_LISTS))
