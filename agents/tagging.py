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
    replace_suggestions(suggest_subjects(catalogue, load_descriptions().texts, untagged))
