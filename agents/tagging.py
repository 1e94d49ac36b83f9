"""The tagging agent: suggests subjects for the objects that have none."""

import numpy as np

from agents.loading import load_catalogue, load_descriptions
from portal.core.models import Job
from portal.curation.tagging import replace_suggestions
from recommender.learning.tagging import suggest_subjects

MOST_AT_ONCE = 20_000


def run(job: Job) -> None:
    catalogue = load_catalogue()
    listed = np.flatnonzero(catalogue.facts["audience"])
    untagged = listed[catalogue.subjects.take(listed).lengths == 0][-MOST_AT_ONCE:]
    found = suggest_subjects(catalogue, load_descriptions(catalogue).texts, untagged)
    objects, subjects = catalogue.object_ids, catalogue.subject_ids
    replace_suggestions({objects.id(row): subjects.ids(own).tolist() for row, own in found.items()})
